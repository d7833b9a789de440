sources = files(
  'colour.cc',
  'earlier.cc',
  'pixels.cc',
  'recipe.cc',
  'result.cc',
  'retouching.cc',
  'source.cc',
)
