sources = files(
  'like_test.cc',
)
