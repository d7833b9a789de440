sources = files(
  'brush_test.cc',
  'media_test.cc',
)
