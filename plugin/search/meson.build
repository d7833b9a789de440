sources = files(
  'candidate_list.cc',
  'comparison.cc',
  'records_panel.cc',
  'search_dialog.cc',
  'search_job.cc',
  'search_procedure.cc',
  'second_look.cc',
  'sketch_source.cc',
)
