sources = files(
  'call.cc',
  'styles.cc',
)
