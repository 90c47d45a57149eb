sources += files(
  'api.cpp',
  'arguments.cpp',
  'files.cpp',
  'outputs.cpp',
  'pipeline.cpp',
  'response_files.cpp',
  'translation.cpp',
)
