unit_sources += files(
  'layout_test.cpp',
  'api_test.cpp',
  'main.cpp',
  'support_test.cpp',
)
