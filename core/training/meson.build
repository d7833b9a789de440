core_sources += files(
  'dictionary_learning.cc',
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
)
core_sources += files('train_to_file.cc')
