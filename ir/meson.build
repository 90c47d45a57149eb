subdir('library')
subdir('passes')

sources += files(
  'bindings.cpp',
  'builder.cpp',
  'clone.cpp',
  'evaluate.cpp',
  'fold.cpp',
  'helper_functions.cpp',
  'ir.cpp',
  'layout.cpp',
  'library.cpp',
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
  'verify.cpp',
  'verify_types.cpp',
)
