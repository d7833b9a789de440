sources = files(
  'bust.cc',
  'caption.cc',
  'composite.cc',
  'darkroom.cc',
  'palette.cc',
  'photo.cc',
  'photo_options.cc',
  'plate.cc',
  'print.cc',
  'retouching.cc',
)
