sources = files(
  'dictionary_learning_test.cc',
  'lasso_test.cc',
  'patches_test.cc',
)
