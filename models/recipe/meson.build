executable('draw-pairs', 'draw_pairs.cc', dependencies: core_dep)
executable('fit-cues', 'fit_cues.cc', dependencies: core_dep)
