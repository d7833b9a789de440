core_sources += files('batch.cc', 'plan.cc')
