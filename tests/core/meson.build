settings = {
  'dependencies': test_support_dep,
  # The work is all in the core, and this builds in half the time.
  'override_options': get_option('optimization') == '3' ? ['optimization=1'] : [],
}

suites = []
foreach module : [
  'base',
  'convert',
  'estimate',
  'face',
  'image',
  'marks',
  'model',
  'net',
  'numeric',
  'photo',
  'search',
  'specimen',
  'subject',
  'training',
]
  subdir(module)
  suites += static_library(module + '-tests', sources, kwargs: settings)
endforeach

test(
  'core',
  executable('core-tests', ['any_input_test.cc', 'cartoons.cc'], link_whole: suites, kwargs: settings),
  depends: test_data,
  protocol: 'gtest',
  suite: 'core',
  timeout: 1800,
)
