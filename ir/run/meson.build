occasional_sources += files(
  'interpreter.cpp',
  'memory.cpp',
  'texels.cpp',
  'textures.cpp',
  'waves.cpp',
)
