sources += files(
  'intrinsic_bits.cpp',
  'intrinsic_calls.cpp',
  'intrinsic_check.cpp',
  'intrinsic_math.cpp',
  'intrinsic_table.cpp',
  'intrinsic_waves.cpp',
  'lower_intrinsic.cpp',
  'lower_method.cpp',
  'method_check.cpp',
  'method_table.cpp',
)
