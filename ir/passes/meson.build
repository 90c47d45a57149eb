sources += files(
  'pass_list.cpp',
)
