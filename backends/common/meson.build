sources += files(
  'c_printer.cpp',
  'expressions.cpp',
  'inventory.cpp',
  'literals.cpp',
  'minify.cpp',
  'namer.cpp',
  'printer.cpp',
  'schedule.cpp',
  'statements.cpp',
  'vertex_layout.cpp',
  'wrap_lines.cpp',
)
