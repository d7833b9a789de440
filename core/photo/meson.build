core_sources += files(
  'photo.cc',
  'photo_options.cc',
)
