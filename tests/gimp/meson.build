# Both GIMPs, wherever build-aux/in-root finds them. The scripts build into build/, so any other
# build folder leaves these tests out.
if not gimp.found() or meson.project_build_root() != meson.project_source_root() / 'build'
  subdir_done()
endif

foreach version : ['2.10', '3.0']
  test(
    'gimp-' + version,
    find_program('/usr/bin/python3'),
    args: ['-B', '-m', 'pytest', '-p', 'no:cacheprovider', '-k', version, meson.current_source_dir()],
    depends: [plugin, facesketch_command],
    protocol: 'gtest',
    suite: 'gimp',
    priority: 1,
    # The first run may have to make a root and build in it.
    timeout: 3000,
  )
endforeach
