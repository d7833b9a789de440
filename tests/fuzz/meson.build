# NAME_target.cc is fuzzed by build-aux/fuzz, and replayed on corpus/NAME/ as a test.
foreach name : ['model', 'index', 'table', 'options', 'history', 'recipe']
  sources = [name + '_target.cc', 'target.cc']
  test(
    name + ' corpus',
    executable(
      name + '-replay',
      [sources, 'replay_test.cc'],
      cpp_args: '-DFUZZ_CORPUS="tests/fuzz/corpus/@0@"'.format(name),
      dependencies: test_support_dep,
    ),
    depends: test_data,
    protocol: 'gtest',
    suite: 'core',
    timeout: 120,
  )
  if get_option('fuzzers')
    executable(
      name + '-fuzzer',
      [sources, name in ['model', 'index'] ? 'archive_mutator.cc' : []],
      link_args: '-fsanitize=fuzzer',
      dependencies: test_support_dep,
    )
  endif
endforeach
