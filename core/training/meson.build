core_sources += files('pairs.cc', 'pairs_loading.cc')
