sources = files(
  'activation.cc',
  'convolution.cc',
  'network.cc',
  'operators.cc',
  'winograd.cc',
)
