sources = files(
  'face_view.cc',
  'history_list.cc',
  'revise_dialog.cc',
  'revise_procedure.cc',
  'variation_grid.cc',
  'versions.cc',
)
