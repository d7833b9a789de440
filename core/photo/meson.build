sources = files(
  'bust.cc',
  'caption.cc',
  'composite.cc',
  'darkroom.cc',
  'lighting.cc',
  'palette.cc',
  'photo.cc',
  'photo_options.cc',
  'plate.cc',
  'print.cc',
  'retouching.cc',
)
