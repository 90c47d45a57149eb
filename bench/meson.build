executable('phases', 'phases.cpp', dependencies: [refract_internal, dependency('benchmark')])
executable('empty', 'empty.cpp', link_args: program_link_args)
