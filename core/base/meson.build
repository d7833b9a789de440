sources = files(
  'archive.cc',
  'common_options.cc',
  'csv.cc',
  'failure.cc',
  'files.cc',
  'installation.cc',
  'memory.cc',
  'option.cc',
  'output_guard.cc',
  'parallel.cc',
  'safe_write.cc',
  'text.cc',
)
