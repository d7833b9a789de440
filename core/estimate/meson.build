sources = files(
  'cluster_search.cc',
  'correction.cc',
  'detail.cc',
  'estimate.cc',
  'exemplars.cc',
  'features.cc',
  'lle.cc',
  'nearby_search.cc',
  'synthesiser.cc',
  'wash.cc',
)
