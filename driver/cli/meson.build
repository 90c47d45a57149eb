program_sources = files(
  'disk.cpp',
  'explain.cpp',
  'first_memory.cpp',
  'main.cpp',
  'threads.cpp',
)
if uses_musl
  program_sources += files('cxx_runtime.cpp')
endif
if host_machine.system() == 'windows'
  program_sources += import('windows').compile_resources('windows.rc', depend_files: 'windows.manifest')
endif

configure_file(
  input: 'manual.h.in',
  output: 'diagnostics.md.h',
  configuration: {'text': import('fs').read('../../docs/diagnostics.md')},
)
