cli_sources = files(
  'command.cc',
  'convert_command.cc',
  'help.cc',
  'index_command.cc',
  'info_command.cc',
  'listing.cc',
  'main.cc',
  'revise_command.cc',
  'search_command.cc',
  'terminal.cc',
  'train_command.cc',
)

facesketch_command = executable('facesketch', cli_sources, dependencies: core_dep, install: true)
