unit_sources += files(
  'main.cpp',
  'support_test.cpp',
)
