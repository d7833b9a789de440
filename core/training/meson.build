core_sources += files(
  'examples.cc',
  'fit_detail.cc',
  'fit_mapping.cc',
  'fit_strokes.cc',
  'fit_wash.cc',
  'pairs.cc',
  'pairs_loading.cc',
  'prototypes.cc',
  'registration.cc',
  'train.cc',
  'train_options.cc',
  'train_to_file.cc',
)
