sources += files(
  'limits.cpp',
  'reflect.cpp',
)
