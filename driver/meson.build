sources += files(
  'api.cpp',
  'arguments.cpp',
  'files.cpp',
  'interface.cpp',
  'outputs.cpp',
  'pipeline.cpp',
  'reflection.cpp',
  'response_files.cpp',
  'translation.cpp',
)
