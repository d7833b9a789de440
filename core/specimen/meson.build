sources = files(
  'collage.cc',
  'copied_drawing.cc',
  'guides.cc',
  'library.cc',
  'mending.cc',
  'palette.cc',
  'patch_tree.cc',
  'scan.cc',
  'specimen.cc',
)
