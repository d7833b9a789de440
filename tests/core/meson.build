core_test_sources = files('base/parallel_test.cc')

test(
  'core',
  executable(
    'core-tests',
    core_test_sources,
    dependencies: test_support_dep,
  ),
  protocol: 'gtest',
  suite: 'core',
  timeout: 600,
)
