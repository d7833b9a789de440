# What build-aux/reproduce needs from the core beyond the command.
executable('experiment', 'experiment.cc', dependencies: core_dep)
executable('photo-faces', 'photo_faces.cc', dependencies: core_dep)
# What build-aux/bench needs.
executable('stages', 'stages.cc', dependencies: core_dep)
