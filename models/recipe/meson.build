executable('draw-pairs', 'draw_pairs.cc', dependencies: core_dep)
