sources = files(
  'batch.cc',
  'convert.cc',
  'convert_options.cc',
  'marks_choice.cc',
  'page.cc',
  'plan.cc',
)
