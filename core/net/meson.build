sources = files(
  'activation.cc',
  'convolution.cc',
  'network.cc',
  'shortcut.cc',
  'winograd.cc',
)
