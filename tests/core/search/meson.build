sources = files(
  'gallery_test.cc',
  'index_file_test.cc',
  'matcher_test.cc',
  'records_test.cc',
)
