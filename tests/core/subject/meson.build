sources = files(
  'scene_test.cc',
  'subject_test.cc',
)
