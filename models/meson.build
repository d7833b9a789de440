network_names = [
  'face-detector.onnx',
  'face-embedding.onnx',
  'face-embedding-hse.onnx',
  'face-mesh.onnx',
  'iris.onnx',
  'matte.onnx',
  'person-mask.onnx',
]
networks = []
if get_option('networks') == ''
  # Distributions package onnx for their own Python, which need not be the first on the PATH.
  python = find_program('/usr/bin/python3', 'python3')
  networks += custom_target(
    'face networks',
    input: 'networks.py',
    output: network_names,
    command: [python, '-B', '@INPUT@', '@OUTDIR@'],
    depend_files: ['embedding.py', 'graph.py', 'parts.npz', 'parts.py', 'rvm.py', 'tfjs.py', 'tflite.py'],
    install: true,
    install_dir: get_option('datadir') / 'facesketch',
  )
else
  foreach name : network_names
    networks += configure_file(
      input: get_option('networks') / name,
      output: name,
      copy: true,
      install_dir: get_option('datadir') / 'facesketch',
    )
  endforeach
endif

foreach name : ['averages.fsa', 'photo.onnx', 'population.fsa', 'starter.fsm']
  configure_file(
    input: name,
    output: name,
    copy: true,
    install_dir: get_option('datadir') / 'facesketch',
  )
endforeach

# The networks' cards.
install_data('PHOTO.md', 'README.md', install_dir: get_option('datadir') / 'facesketch')

# The plug-in's thumbnails of styles are drawn from it.
configure_file(
  input: '../samples/grace_hopper.jpg',
  output: 'sample.jpg',
  copy: true,
  install_dir: get_option('datadir') / 'facesketch',
)
