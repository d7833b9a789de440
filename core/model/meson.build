core_sources += files(
  'model_file.cc',
  'model_settings.cc',
  'parameters.cc',
  'presets.cc',
)
