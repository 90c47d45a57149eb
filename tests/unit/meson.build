unit_sources += files(
  'frontend_test.cpp',
  'layout_test.cpp',
  'library_index_test.cpp',
  'api_test.cpp',
  'main.cpp',
  'printing_test.cpp',
  'support_test.cpp',
  'tour_test.cpp',
)
