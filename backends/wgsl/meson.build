sources += files(
  'legalize_textures.cpp',
  'legalize_waves.cpp',
  'limits.cpp',
  'reflect.cpp',
)
