shared = shared_library('refract', link_whole: library, version: meson.project_version(), install: true)
install_headers('../include/refract.h', '../include/refract.hpp')

import('pkgconfig').generate(
  name: 'refract',
  description: 'Compiles HLSL to WGSL, GLSL and MSL',
  libraries: '-L${libdir} -lrefract',
  libraries_private: ['-lstdc++', '-lm'],
)

cmake = import('cmake')
cmake.configure_package_config_file(
  name: 'Refract',
  input: 'RefractConfig.cmake.in',
  configuration: configuration_data(
    {'bindir': get_option('bindir'), 'includedir': get_option('includedir'), 'libdir': get_option('libdir')},
  ),
)
cmake.write_basic_package_version_file(name: 'Refract', version: meson.project_version(), compatibility: 'SameMinorVersion')

custom_target(
  output: 'refract.1',
  command: [find_program('help2man'), '--no-info', '--name=compile HLSL to WGSL, GLSL or MSL', '-o', '@OUTPUT@', program],
  install: true,
  install_dir: get_option('mandir') / 'man1',
)

data = get_option('datadir')
install_data('completion.bash', rename: 'refract', install_dir: data / 'bash-completion/completions')
install_data('completion.zsh', rename: '_refract', install_dir: data / 'zsh/site-functions')
install_data('completion.fish', rename: 'refract.fish', install_dir: data / 'fish/vendor_completions.d')
