core_sources += files(
  'archive.cc',
  'failure.cc',
  'files.cc',
  'installation.cc',
  'option.cc',
  'option_table.cc',
  'output_guard.cc',
  'parallel.cc',
  'safe_write.cc',
  'text.cc',
)
