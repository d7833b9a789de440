sources = files(
  'batch_test.cc',
  'convert_test.cc',
  'page_test.cc',
  'recipe_test.cc',
)
