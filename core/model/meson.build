core_sources += files('model_file.cc', 'presets.cc')
