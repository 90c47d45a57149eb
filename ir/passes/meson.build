sources += files(
  'inline_calls.cpp',
  'pass_list.cpp',
  'promote_variables.cpp',
  'remove_dead_code.cpp',
  'remove_empty_structs.cpp',
  'simplify.cpp',
)
