unit_sources = []
subdir('unit')
if get_option('b_sanitize') == 'thread'
  unit_sources = files('unit/api_test.cpp', 'unit/main.cpp')  # No other starts a thread.
elif get_option('b_sanitize').contains('address')
  unit_sources += files('unit/poison_test.cpp')
endif
unit_tests = executable(
  'unit-tests',
  unit_sources,
  cpp_args: '-DBOOST_TEST_DYN_LINK',
  dependencies: [
    refract_internal,
    dependency('threads'),
    dependency('boost', modules: 'unit_test_framework', include_type: 'system'),
  ],
  override_options: ['optimization=0'],
  build_by_default: false,
)
test('unit', unit_tests, args: '--report_level=short', timeout: 300)

node = find_program('node')
node_test = {
  'env': {
    'REFRACT': program.full_path(),
    'REFRACT_IS_OPTIMIZED': (get_option('buildtype') == 'release').to_string(),
    'REFRACT_SANITIZERS': get_option('b_sanitize'),
    'ASAN_OPTIONS': 'allocator_may_return_null=1',
  },
  'depends': program,
  'workdir': meson.current_source_dir(),
  'timeout': 1200,
}
test('scripts', node, args: ['--test', '--test-reporter=spec'], kwargs: node_test)
test('cases', node, args: 'run.mjs', kwargs: node_test)
if get_option('b_sanitize') == 'none'
  test('numbers', node, args: 'numbers.mjs', kwargs: node_test)
  test('random', node, args: 'random.mjs', kwargs: node_test)
else
  # A sanitizer sees the compiler and its interpreter, and nothing of the drivers.
  test('random', node, args: ['random.mjs', '--on', 'interpreter'], kwargs: node_test)
endif
