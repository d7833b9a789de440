sources = files(
  'bust.cc',
  'caption.cc',
  'complexion.cc',
  'drawn_regions.cc',
  'likeness.cc',
  'photo.cc',
  'photo_options.cc',
  'strands.cc',
)
