gimp = dependency('gimpui-3.0', 'gimpui-2.0', required: get_option('plugin'), include_type: 'system')
if not gimp.found()
  subdir_done()
endif
adapter = gimp.version().version_compare('>= 3') ? 'gimp3' : 'gimp2'

# GIMP's own folder, but under our prefix. GIMP 3 loads only plug-ins/NAME/NAME.
libgimp = dependency(gimp.name().replace('gimpui', 'gimp'))
gimp_libdir = libgimp.get_variable('gimplibdir').replace(libgimp.get_variable('prefix') + '/', '')
plugindir = gimp_libdir / 'plug-ins' / 'facesketch'

# Each folder may include only those listed before it, which build-aux/lint checks.
# modules = ['call', 'layers', 'jobs', 'dialogs', 'procedures', 'gimp2', 'gimp3']
plugin = executable(
  'facesketch',
  adapter / 'main.cc',
  adapter / 'toolkit.cc',
  'call/call.cc',
  'call/known_files.cc',
  'call/styles.cc',
  'dialogs/as_shown.cc',
  'dialogs/batch_dialog.cc',
  'dialogs/candidate_list.cc',
  'dialogs/controls.cc',
  'dialogs/dialog.cc',
  'dialogs/filter_dialog.cc',
  'dialogs/look_row.cc',
  'dialogs/messages.cc',
  'dialogs/pair_list.cc',
  'dialogs/picture_view.cc',
  'dialogs/preview.cc',
  'dialogs/search_dialog.cc',
  'dialogs/signals.cc',
  'dialogs/style_list.cc',
  'dialogs/train_dialog.cc',
  'dialogs/viewport.cc',
  'dialogs/widgets.cc',
  'dialogs/worker.cc',
  'jobs/batch.cc',
  'jobs/filter.cc',
  'jobs/search.cc',
  'jobs/train.cc',
  'layers/candidate.cc',
  'layers/colour.cc',
  'layers/earlier.cc',
  'layers/pixels.cc',
  'layers/recipe.cc',
  'layers/result.cc',
  'layers/retouching.cc',
  'layers/source.cc',
  'procedures/batch.cc',
  'procedures/filter.cc',
  'procedures/procedure.cc',
  'procedures/search.cc',
  'procedures/train.cc',
  # For compat.h.
  include_directories: adapter,
  dependencies: [core_dep, gimp],
  # The work is all in the core, and this builds in half the time.
  override_options: get_option('optimization') == '3' ? ['optimization=1'] : [],
  install: true,
  install_dir: plugindir,
)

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
