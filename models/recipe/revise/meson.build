# These programs find the networks in ../share, as installed ones do.
run_command('ln', '-sfn', '../../share', meson.current_build_dir() / '..' / 'share', check: true)

executable('landmarks', 'landmarks.cc', dependencies: core_dep)
executable(
  'fit-population',
  'average_pictures.cc',
  'fit_population.cc',
  'fit_shapes.cc',
  dependencies: core_dep,
)
