unit_sources += files(
  'frontend_test.cpp',
  'layout_test.cpp',
  'api_test.cpp',
  'main.cpp',
  'support_test.cpp',
  'tour_test.cpp',
)
