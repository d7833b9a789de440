sources = files(
  'colour.cc',
  'earlier.cc',
  'made_group.cc',
  'pixels.cc',
  'redraw.cc',
  'register_path.cc',
  'result.cc',
  'retouching.cc',
  'source.cc',
)
