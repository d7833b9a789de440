core_sources += files(
  'clusters.cc',
  'dictionary_learning.cc',
  'kernels.cc',
  'lasso.cc',
  'patches.cc',
  'product.cc',
  'small_network.cc',
  'taps.cc',
)
