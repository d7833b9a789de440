sources = files(
  'batch.cc',
  'choosing.cc',
  'filter.cc',
  'train.cc',
)
