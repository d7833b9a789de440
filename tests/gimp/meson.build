# Both GIMPs, wherever build-aux/in-root finds them. The tests build the plug-in for each.
foreach version : get_option('plugin').disabled() ? [] : ['2.10', '3.0']
  test(
    'gimp-' + version,
    find_program('/usr/bin/python3'),
    args: ['-B', '-m', 'pytest', '-p', 'no:cacheprovider', '-k', version, meson.current_source_dir()],
    env: {'FACESKETCH_BUILD': meson.project_build_root()},
    depends: [facesketch_command, gimp.found() ? plugin : []],
    protocol: 'gtest',
    suite: 'gimp',
    priority: 1,
    # The first run may have to make a root and build in it.
    timeout: 3000,
  )
endforeach
