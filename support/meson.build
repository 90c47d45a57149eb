sources += files(
  'arena.cpp',
  'diagnostics.cpp',
  'json.cpp',
  'name.cpp',
  'render_diagnostics.cpp',
  'sources.cpp',
  'text.cpp',
)
