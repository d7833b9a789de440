cli_test_sources = files(
  'casework_test.cc',
  'command_fixture.cc',
  'convert_test.cc',
  'mishap_test.cc',
  'revise_test.cc',
  'search_test.cc',
  'usage_test.cc',
)

test(
  'command',
  executable(
    'cli-tests',
    cli_test_sources,
    cpp_args: '-DFACESKETCH_COMMAND="@0@"'.format(facesketch_command.full_path()),
    dependencies: test_support_dep,
  ),
  depends: [facesketch_command, test_data],
  protocol: 'gtest',
  suite: 'command',
  timeout: 600,
)
