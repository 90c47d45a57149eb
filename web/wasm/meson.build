bridge = static_library('bridge', 'bridge.cpp', cpp_args: library_args, include_directories: root)

# Meson's own link line has flags that wasm-ld lacks. The stack comes first, so that overflowing it traps.
linked = custom_target(
  input: [bridge, library],
  output: 'linked.wasm',
  command: [
    cpp.cmd_array(),
    ['-flto', '-fno-exceptions', '-mexec-model=reactor', '-Wl,--undefined=compile,--export-table,--fatal-warnings'],
    ['-Wl,--stack-first,-z,stack-size=262144,--strip-debug', '@INPUT@', '-o', '@OUTPUT@'],
  ],
)

custom_target(
  input: linked,
  output: 'refract.wasm',
  command: [find_program('wasm-opt'), '-Oz', '--low-memory-unused', '--zero-filled-memory', '--strip-producers', '@INPUT@', '-o', '@OUTPUT@'],
  build_by_default: true,
)
