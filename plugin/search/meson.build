sources = files(
  'candidate.cc',
  'candidate_list.cc',
  'search_dialog.cc',
  'search_job.cc',
  'search_procedure.cc',
)
