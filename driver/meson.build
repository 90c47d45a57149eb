sources += files(
  'api.cpp',
  'arguments.cpp',
  'files.cpp',
  'interface.cpp',
  'outputs.cpp',
  'pin_overrides.cpp',
  'pipeline.cpp',
  'reflection.cpp',
  'response_files.cpp',
  'translation.cpp',
  'variant_outputs.cpp',
  'variants.cpp',
)
