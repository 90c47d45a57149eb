executable('phases', 'phases.cpp', dependencies: [refract_internal, dependency('benchmark')])
executable('call', 'call.cpp', dependencies: [refract_internal, dependency('benchmark')])
executable('empty', 'empty.cpp', link_args: '-static')
executable('empty-like-ours', 'empty.cpp', link_args: program_link_args)

glslang = [dependency('glslang'), dependency('spirv'), dependency('SPIRV-Tools'), cpp.find_library('glslang-default-resource-limits')]
executable('in-process', 'in_process.cpp', dependencies: [refract_internal, dependency('benchmark'), glslang])
