core_sources += files('detector.cc', 'faces.cc', 'frame.cc', 'network.cc', 'segmentation.cc')
