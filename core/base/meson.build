core_sources += files(
  'archive.cc',
  'files.cc',
  'option.cc',
  'option_table.cc',
  'parallel.cc',
  'text.cc',
)
