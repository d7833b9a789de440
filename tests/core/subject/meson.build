sources = files(
  'people_test.cc',
  'scene_test.cc',
  'subject_test.cc',
)
