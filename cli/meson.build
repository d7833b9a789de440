cli_sources = files(
  'command.cc',
  'convert_command.cc',
  'help.cc',
  'info_command.cc',
  'main.cc',
  'terminal.cc',
  'train_command.cc',
)

facesketch_command = executable('facesketch', cli_sources, dependencies: core_dep, install: true)
