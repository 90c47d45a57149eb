subdir('library')
subdir('passes')
subdir('run')

sources += files(
  'attributes.cpp',
  'bindings.cpp',
  'builder.cpp',
  'clone.cpp',
  'evaluate.cpp',
  'fold.cpp',
  'helper_functions.cpp',
  'ir.cpp',
  'jumps.cpp',
  'layout.cpp',
  'library.cpp',
  'meaning.cpp',
  'number.cpp',
  'op.cpp',
  'range.cpp',
  'real_math.cpp',
  'resource.cpp',
  'retype.cpp',
  'stage_builder.cpp',
  'stage_reach.cpp',
  'texel_format.cpp',
  'texture_call.cpp',
  'texture_queries.cpp',
  'type.cpp',
)
occasional_sources += files(
  'graphviz.cpp',
  'print.cpp',
  'read.cpp',
  'scanner.cpp',
  'verify.cpp',
  'verify_types.cpp',
)
