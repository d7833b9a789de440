sources = files(
  'batch.cc',
  'filter.cc',
  'train.cc',
)
