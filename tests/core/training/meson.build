sources = files(
  'correction_test.cc',
  'pairs_test.cc',
  'train_test.cc',
)
