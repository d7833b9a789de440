test(
  'revise',
  executable(
    'revise-tests',
    ['history_test.cc', 'revise_test.cc', 'shape_test.cc'],
    dependencies: test_support_dep,
    override_options: get_option('optimization') == '3' ? ['optimization=1'] : [],
  ),
  depends: test_data,
  protocol: 'gtest',
  suite: 'core',
  timeout: 900,
)

# For tests/experiments/revise.py.
executable('time-drafts', '../../experiments/revise_drafts.cc', dependencies: core_dep)
run_command('ln', '-sfn', '../share', meson.current_build_dir() / '..' / 'share', check: true)
