# Coverage of the mutator would only mislead the search.
mutator = static_library('mutator', 'mutate.cpp', include_directories: root, cpp_args: '-fno-sanitize=all')
executable('text', 'text.cpp', link_whole: mutator, dependencies: refract_internal, link_args: '-fsanitize=fuzzer')
