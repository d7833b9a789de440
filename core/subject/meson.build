core_sources += files(
  'borders.cc',
  'face_choice.cc',
  'layout.cc',
  'paper.cc',
  'person_mask.cc',
  'scene.cc',
  'segmentation.cc',
  'skin.cc',
)
