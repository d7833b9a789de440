sources = files('palette_test.cc', 'photo_test.cc')
