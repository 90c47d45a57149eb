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

configure_file(
  input: 'manual.h.in',
  output: 'diagnostics.md.h',
  configuration: {'text': import('fs').read('../../docs/diagnostics.md')},
)
