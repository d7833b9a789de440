sources = files(
  'collage.cc',
  'copied_drawing.cc',
  'guides.cc',
  'library.cc',
  'palette.cc',
  'patch_shelf.cc',
  'specimen.cc',
)
