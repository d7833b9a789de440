sources = files(
  'convolution.cc',
  'network.cc',
)
