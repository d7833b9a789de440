sources = files(
  'activation.cc',
  'convolution.cc',
  'network.cc',
  'winograd.cc',
)
