core_sources += files(
  'linework.cc',
  'pencil.cc',
  'sketch.cc',
  'sketch_options.cc',
  'textures.cc',
)
