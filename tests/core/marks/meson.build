sources = files(
  'brush_test.cc',
  'cuts_test.cc',
  'media_test.cc',
)
