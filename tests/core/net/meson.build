sources = files(
  'layers_test.cc',
)
