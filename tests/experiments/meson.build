# What build-aux/reproduce needs from the core beyond the command.
executable('experiment', 'experiment.cc', dependencies: core_dep)
