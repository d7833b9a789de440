gimp = dependency('gimpui-3.0', 'gimpui-2.0', required: get_option('plugin'), include_type: 'system')
if not gimp.found()
  subdir_done()
endif
adapter = gimp.version().version_compare('>= 3') ? 'gimp3' : 'gimp2'

# GIMP's own folder, but under our prefix. GIMP 3 loads only plug-ins/NAME/NAME.
libgimp = dependency(gimp.name().replace('gimpui', 'gimp'))
gimp_libdir = libgimp.get_variable('gimplibdir').replace(libgimp.get_variable('prefix') + '/', '')
plugindir = gimp_libdir / 'plug-ins' / 'facesketch'

settings = {
  # For compat.h.
  'include_directories': include_directories(adapter),
  'dependencies': [core_dep, gimp],
  # The work is all in the core, and this builds in half the time.
  'override_options': get_option('optimization') == '3' ? ['optimization=1'] : [],
}

# Each folder may include only those listed before it, which build-aux/lint checks.
modules = ['call', 'layers', 'jobs', 'dialogs', 'revise', 'search', 'procedures', 'gimp2', 'gimp3']
plugin_sources = files(adapter / 'main.cc', adapter / 'toolkit.cc')
foreach module : modules
  if not module.startswith('gimp')
    subdir(module)
    plugin_sources += sources
  endif
endforeach
plugin = executable('facesketch', plugin_sources, kwargs: settings, install: true, install_dir: plugindir)

data_from_plugindir = ''
foreach _ : plugindir.split('/')
  data_from_plugindir += '../'
endforeach
install_symlink(
  'data',
  install_dir: plugindir,
  pointing_to: data_from_plugindir / get_option('datadir') / 'facesketch',
)

# What build-aux/install-plug-in copies.
alias_target('plug-in', plugin, catalogues, get_option('networks') == '' ? networks : [])
