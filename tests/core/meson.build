core_test_sources = files('base/parallel_test.cc')

test(
  'core',
  executable(
    'core-tests',
    core_test_sources,
    dependencies: [core_dep, dependency('gtest_main', include_type: 'system')],
  ),
  protocol: 'gtest',
  timeout: 600,
)
