sources = files(
  'activation.cc',
  'convolution.cc',
  'network.cc',
  'operators.cc',
  'shortcut.cc',
  'winograd.cc',
)
