sources = files(
  'colour.cc',
  'earlier.cc',
  'label.cc',
  'made_group.cc',
  'pixels.cc',
  'redraw.cc',
  'register_path.cc',
  'remembered_faces.cc',
  'result.cc',
  'retouching.cc',
  'source.cc',
)
