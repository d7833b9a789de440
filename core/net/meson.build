core_sources += files(
  'network.cc',
)
