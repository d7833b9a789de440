core_sources += files('checks.cc', 'detector.cc', 'faces.cc', 'frame.cc', 'network.cc', 'segmentation.cc')
