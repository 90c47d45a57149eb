sources += files(
  'builtin_names.cpp',
)
