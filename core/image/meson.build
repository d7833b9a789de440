core_sources += files(
  'colour.cc',
  'each_picture.cc',
  'folder.cc',
  'formats.cc',
  'overlooked.cc',
  'picture_reader.cc',
  'picture_writer.cc',
  'vips.cc',
)
