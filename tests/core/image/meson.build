sources = files(
  'folder_test.cc',
  'picture_file_test.cc',
  'warp_test.cc',
)
