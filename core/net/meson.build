core_sources += files(
  'convolution.cc',
  'network.cc',
)
