core_sources += files('parallel.cc', 'text.cc')
