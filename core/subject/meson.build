sources = files(
  'borders.cc',
  'face_choice.cc',
  'layout.cc',
  'mask_file.cc',
  'matte.cc',
  'paper.cc',
  'people.cc',
  'regions.cc',
  'scene.cc',
  'segmentation.cc',
  'skin.cc',
  'touch_up.cc',
)
