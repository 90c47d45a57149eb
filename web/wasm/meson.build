bridge = static_library('bridge', 'bridge.cpp', cpp_args: library_args, include_directories: root)

# Meson's own link line has flags that wasm-ld lacks. The stack comes first, so that overflowing it traps.
custom_target(
  input: [bridge, library],
  output: 'refract.wasm',
  command: [
    cpp.cmd_array(),
    ['-Os', '-flto', '-fno-exceptions', '-mexec-model=reactor', '-Wl,--undefined=compile'],
    ['-Wl,--stack-first,-z,stack-size=262144,--strip-all', '@INPUT@', '-o', '@OUTPUT@'],
  ],
  build_by_default: true,
)
