sources = files(
  'caption.cc',
  'complexion.cc',
  'drawn_regions.cc',
  'likeness.cc',
  'photo.cc',
  'photo_options.cc',
  'strands.cc',
)
