sources = files(
  'archive_test.cc',
  'files_test.cc',
  'option_test.cc',
  'parallel_test.cc',
)
