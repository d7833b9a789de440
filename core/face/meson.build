sources = files(
  'checks.cc',
  'cues.cc',
  'detector.cc',
  'embedding.cc',
  'eyes.cc',
  'faces.cc',
  'head.cc',
  'iris.cc',
  'parts.cc',
  'scan.cc',
)
