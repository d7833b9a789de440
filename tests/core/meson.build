core_test_sources = files(
  'any_input_test.cc',
  'base/archive_test.cc',
  'base/files_test.cc',
  'base/option_test.cc',
  'base/parallel_test.cc',
  'batch/batch_test.cc',
  'image/folder_test.cc',
  'image/picture_file_test.cc',
  'training/pairs_test.cc',
)

core_test_sources += files(
  'face/faces_test.cc',
  'face/frame_test.cc',
  'search/cartoons.cc',
  'search/gallery_test.cc',
  'search/index_file_test.cc',
  'search/matcher_test.cc',
)

core_test_sources += files(
  'model/model_file_test.cc',
  'synthesis/converter_test.cc',
  'synthesis/lasso_test.cc',
  'synthesis/neighbours_test.cc',
  'synthesis/patches_test.cc',
  'synthesis/subject_test.cc',
  'training/dictionary_learning_test.cc',
  'training/train_test.cc',
)

test(
  'core',
  executable(
    'core-tests',
    core_test_sources,
    dependencies: test_support_dep,
  ),
  depends: test_data,
  protocol: 'gtest',
  suite: 'core',
  timeout: 600,
)
