sources += files(
  'interpreter.cpp',
  'memory.cpp',
  'waves.cpp',
)
