sources = files(
  'call.cc',
  'known_files.cc',
  'styles.cc',
)
