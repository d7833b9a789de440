sources = files(
  'averages.cc',
  'model_file.cc',
  'model_settings.cc',
  'parameters.cc',
  'presets.cc',
)
