# OpenCV's .pc file links every module, which costs each start of the plug-in 100 ms: name those in use.
cpp = meson.get_compiler('cpp')
all_opencv = dependency('opencv5', 'opencv4', include_type: 'system')
opencv = [all_opencv.partial_dependency(compile_args: true)]
opencv_modules = ['core', 'imgproc', 'dnn', 'video']
if all_opencv.version().version_compare('>= 5')
  opencv_modules += 'geometry'
endif
foreach module : opencv_modules
  opencv += cpp.find_library('opencv_' + module, dirs: all_opencv.get_variable('libdir'))
endforeach

core_dependencies = [
  opencv,
  dependency('eigen3', include_type: 'system'),
  dependency('gio-2.0', include_type: 'system'),
  dependency('vips', version: '>= 8.14', include_type: 'system'),
  dependency('libheif', include_type: 'system'),
  dependency('libexif', include_type: 'system'),
  dependency('libjpeg', include_type: 'system'),
  dependency('libpng', include_type: 'system'),
  dependency('libtiff-4', include_type: 'system'),
  dependency('zlib', include_type: 'system'),
  # For the names of colours, and the caption.
  dependency('pangocairo', include_type: 'system'),
  dependency('lcms2', include_type: 'system'),
  dependency('libxxhash', include_type: 'system'),
  dependency('libhwy', include_type: 'system'),
  dependency('threads'),
]

# Each module may include only those listed before it, which build-aux/lint checks.
modules = [
  'base',
  'image',
  'numeric',
  'net',
  'face',
  'subject',
  'model',
  'estimate',
  'marks',
  'specimen',
  'photo',
  'convert',
  'revise',
  'search',
  'training',
]
core_includes = include_directories('..')
settings = {
  'include_directories': core_includes,
  'dependencies': core_dependencies,
}
libraries = []
vector_sources = []
foreach module : modules
  subdir(module)
  libraries += static_library(module, sources, kwargs: settings)
endforeach
# Highway includes each of these once for each instruction set, so they cannot share a unit.
libraries += static_library('vectors', vector_sources, override_options: ['unity=off'], kwargs: settings)

resources = []
if host_machine.system() == 'windows'
  resources = import('windows').compile_resources(
    '../packaging/windows.rc',
    depend_files: '../packaging/utf-8.manifest',
    include_directories: include_directories('../packaging'),
  )
endif

core_dep = declare_dependency(
  sources: resources,
  link_with: libraries,
  include_directories: core_includes,
  dependencies: core_dependencies,
)
