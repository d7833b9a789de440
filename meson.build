project(
  'facesketch',
  'cpp',
  version: '0.3.0',
  license: 'GPL-3.0-or-later',
  meson_version: '>= 1.0',
  default_options: [
    'cpp_std=c++20',
    'buildtype=release',
    'warning_level=2',
    # Each module is compiled and linted as one unit, which reads the libraries' headers only once.
    'unity=on',
    'unity_size=100',
  ],
)

add_project_arguments(
  '-DGETTEXT_PACKAGE="facesketch"',
  '-DFACESKETCH_VERSION="@0@"'.format(meson.project_version()),
  # The core spreads work over threads itself, in a way that keeps results identical.
  '-DEIGEN_DONT_PARALLELIZE',
  '-D_FILE_OFFSET_BITS=64',
  language: 'cpp',
)
add_project_arguments(
  meson.get_compiler('cpp').get_supported_arguments(
    # These let loops with roots and comparisons become vector code, and change no result.
    '-fno-math-errno',
    '-fno-trapping-math',
    # A loop's vector body and its scalar tail must round alike, or tiles would show a seam.
    '-ffp-contract=off',
  ),
  language: 'cpp',
)

# A program finds its data in ../share/facesketch, so the build folder is laid out like a prefix.
foreach link, target : {
  'share/facesketch': '../models',
  'locale': 'po',
  'models/share': '../share',
  'tests/share': '../share',
}
  run_command(
    'sh', '-c', 'mkdir -p "$(dirname "$1")" && ln -sfn "$2" "$1"',
    'sh', meson.project_build_root() / link, target,
    check: true,
  )
endforeach

subdir('models')
subdir('core')
subdir('cli')
subdir('po')
subdir('plugin')
subdir('models/recipe')
subdir('models/recipe/revise')
subdir('packaging')
if get_option('tests')
  subdir('tests')
endif
