sources = files(
  'batch.cc',
  'filter.cc',
  'procedures.cc',
  'train.cc',
)
