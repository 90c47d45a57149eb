project(
  'refract',
  'cpp',
  version: '0.1.0',
  license: 'MIT',
  meson_version: '>=1.0',
  default_options: ['cpp_std=c++20', 'buildtype=release', 'b_ndebug=if-release', 'warning_level=2'],
)

cpp = meson.get_compiler('cpp')
root = include_directories('.')
if host_machine.cpu_family() == 'wasm32'
  root = [root, include_directories('web/wasm/include')]
endif
add_project_arguments('-Wno-missing-field-initializers', language: 'cpp')

fmt = dependency('fmt').partial_dependency(includes: true)
library_args = [
  '-fno-exceptions',
  '-fno-rtti',
  '-ffp-contract=off',  # Constants fold to the same bits on every machine.
]
if get_option('b_sanitize').contains('address')
  add_project_arguments('-DREFRACT_POISONS_ARENAS', language: 'cpp')
endif
program_link_args = []
if get_option('buildtype') == 'release'
  # A short process pays for each page of code that it touches, so this favours size. Nothing unwinds.
  library_args += ['-O2', '-fno-asynchronous-unwind-tables', '-ffunction-sections', '-fdata-sections']
  library_args += cpp.get_supported_arguments(
    '-fno-align-functions',
    '-fno-align-jumps',
    '-fno-align-loops',
    '-fno-semantic-interposition',
    '-freorder-blocks-algorithm=simple',
    '--param=max-inline-insns-single=20',
  )
  program_link_args += cpp.get_supported_link_arguments('-Wl,--gc-sections')
endif

# glibc asks the processor for its features as each program starts, which in a virtual machine takes as
# long as compiling a small shader. musl does not, and on x86-64 it takes objects compiled for glibc.
musl_specs = '/usr/lib/x86_64-linux-musl/musl-gcc.specs'
uses_musl = get_option('musl').require(
  (get_option('buildtype') == 'release' and get_option('b_sanitize') == 'none' and cpp.get_id() == 'gcc'
  and host_machine.cpu_family() == 'x86_64' and host_machine.system() == 'linux' and import('fs').exists(musl_specs)),
  error_message: 'it needs musl-dev, and a release build by g++ for x86-64 Linux',
).allowed()
if uses_musl
  # Each of these would name functions that only glibc has.
  library_args += ['-U_FORTIFY_SOURCE', '-U_FILE_OFFSET_BITS']
  program_link_args += ['-specs=' + musl_specs, '-nodefaultlibs', '-lc', '-lgcc']
endif

# What most compiles skip is linked in one piece, so that they map none of its pages.
sources = []
occasional_sources = []
subdir('support')
subdir('frontend')
subdir('ir')
subdir('sema')
subdir('backends/common')
foreach backend : ['wgsl', 'glsl', 'msl']
  if backend in get_option('backends')
    subdir('backends' / backend)
  else
    library_args += '-DREFRACT_WITHOUT_' + backend.to_upper()
  endif
endforeach
subdir('driver')

library = static_library(
  'refract',
  sources + occasional_sources,
  cpp_args: library_args,
  cpp_pch: 'support/pch/precompiled.h',
  dependencies: fmt,
  gnu_symbol_visibility: 'hidden',
  include_directories: root,
  install: not meson.is_subproject(),
)
refract_internal = declare_dependency(link_with: library, include_directories: root)
meson.override_dependency('refract', declare_dependency(link_with: library, include_directories: 'include'))

if host_machine.cpu_family() == 'wasm32'
  subdir('web/wasm')
  subdir_done()
endif

# A static program starts in a quarter of the time. Packagers' plain builds, and macOS, link dynamically.
if get_option('buildtype') != 'plain' and host_machine.system() != 'darwin'
  program_link_args += '-static'
endif
subdir('driver/cli')
program = executable(
  'refract',
  program_sources,
  cpp_args: library_args,
  dependencies: dependency('threads'),
  include_directories: root,
  link_whole: library,  # Which keeps the order of the sources.
  link_args: program_link_args,
  install: not meson.is_subproject(),
)
meson.override_find_program('refract', program)

if get_option('fuzz')
  subdir('tests/fuzz')
endif
foreach part : ['tests', 'bench', 'packaging']
  if get_option(part)
    subdir(part)
  endif
endforeach
