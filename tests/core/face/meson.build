sources = files(
  'faces_test.cc',
)
