core_sources += files(
  'checks.cc',
  'detector.cc',
  'eyes.cc',
  'faces.cc',
  'head.cc',
  'parts.cc',
  'scan.cc',
)
