program_sources = files(
  'disk.cpp',
  'explain.cpp',
  'main.cpp',
  'threads.cpp',
)

configure_file(
  input: 'manual.h.in',
  output: 'diagnostics.md.h',
  configuration: {'text': import('fs').read('../../docs/diagnostics.md')},
)
