core_sources += files('colour.cc', 'folder.cc', 'picture_file.cc')
