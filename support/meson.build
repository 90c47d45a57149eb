sources += files(
  'arena.cpp',
  'diagnostics.cpp',
  'json.cpp',
  'json_reader.cpp',
  'line_diff.cpp',
  'name.cpp',
  'render_diagnostics.cpp',
  'sources.cpp',
  'text.cpp',
)
