sources = files(
  'media_test.cc',
)
