# Put a clone of Refract in subprojects/refract, or a refract.wrap that names one.
project('example', 'c', default_options: 'cpp_std=c++20')
subproject('refract')

# Compiling at run time.
executable('embed', '../embed/embed.c', dependencies: dependency('refract'))

# Compiling at build time.
custom_target(
  input: '../sprite.hlsl',
  output: 'sprite.wgsl',
  depfile: 'sprite.d',
  command: [find_program('refract'), '@INPUT@', '-Fo', '@OUTPUT@', '-MF', '@DEPFILE@'],
  build_by_default: true,
)
