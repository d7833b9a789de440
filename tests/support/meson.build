gtest_dep = dependency('gtest_main', include_type: 'system')
test_support_dep = declare_dependency(
  sources: get_option('b_sanitize') == 'thread' ? files('plain_threads.cc') : [],
  link_with: static_library(
    'test-support',
    ['picture_bytes.cc', 'process.cc', 'support.cc'],
    cpp_args: '-DFACESKETCH_SOURCE_ROOT="@0@"'.format(meson.project_source_root()),
    dependencies: [core_dep, gtest_dep],
  ),
  dependencies: [core_dep, gtest_dep],
)
