core_sources += files(
  'batch.cc',
  'convert.cc',
  'convert_options.cc',
  'plan.cc',
)
