sources = files(
  'neighbours_test.cc',
)
