sources = files(
  'model_file_test.cc',
)
