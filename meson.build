project(
  'refract',
  'cpp',
  version: '0.1.0',
  license: 'MIT',
  meson_version: '>=1.0',
  default_options: ['cpp_std=c++20', 'buildtype=release', 'b_ndebug=if-release', 'warning_level=2', 'b_staticpic=false'],
)

cpp = meson.get_compiler('cpp')
root = include_directories('.')
add_project_arguments('-Wno-missing-field-initializers', language: 'cpp')

# fmt is compiled into support/text.cpp, so that the program needs no library at run time.
fmt = dependency('fmt').partial_dependency(includes: true)
library_args = [
  '-fno-exceptions',
  '-fno-rtti',
  '-ffp-contract=off',  # Constants fold to the same bits on every machine.
  '-DFMT_HEADER_ONLY',
  '-DFMT_STATIC_THOUSANDS_SEPARATOR=\',\'',
]

sources = []
subdir('support')
subdir('frontend')
subdir('ir')
subdir('backends/common')
subdir('backends/wgsl')
subdir('driver')

library = static_library('refract', sources, cpp_args: library_args, dependencies: fmt, include_directories: root)
refract_internal = declare_dependency(link_with: library, include_directories: root)

# A static program starts in a quarter of the time. Packagers' plain builds, and macOS, link dynamically.
program_link_args = []
if get_option('buildtype') != 'plain' and host_machine.system() != 'darwin'
  program_link_args += '-static'
endif
program = executable(
  'refract',
  'driver/cli/disk.cpp',
  'driver/cli/main.cpp',
  'driver/cli/threads.cpp',
  cpp_args: library_args,
  dependencies: [refract_internal, dependency('threads')],
  link_args: program_link_args + ['-no-pie', '-Wl,--unresolved-symbols=ignore-all'],
  install: true,
)

if get_option('tests')
  subdir('tests')
endif
if get_option('bench')
  subdir('bench')
endif
