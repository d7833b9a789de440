sources = files(
  'clusters.cc',
  'dictionary_learning.cc',
  'lasso.cc',
  'patches.cc',
  'product.cc',
  'small_network.cc',
)
vector_sources += files('kernels.cc', 'taps.cc')
