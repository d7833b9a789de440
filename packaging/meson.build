install_data(
  'org.gimp.GIMP.Plugin.Facesketch.metainfo.xml',
  install_dir: get_option('datadir') / 'metainfo',
)

if meson.can_run_host_binaries()
  custom_target(
    'man page',
    output: 'facesketch.1',
    command: [find_program('make-man-page'), facesketch_command],
    capture: true,
    install: true,
    install_dir: get_option('mandir') / 'man1',
  )
endif
