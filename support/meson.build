sources += files(
  'arena.cpp',
  'diagnostics.cpp',
  'name.cpp',
  'text.cpp',
)
