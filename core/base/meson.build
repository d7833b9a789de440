core_sources += files(
  'archive.cc',
  'failure.cc',
  'files.cc',
  'option.cc',
  'option_table.cc',
  'output_guard.cc',
  'parallel.cc',
  'text.cc',
)
