core_sources += files('colour.cc', 'container.cc', 'folder.cc', 'picture_file.cc')
