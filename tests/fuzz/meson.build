executable('text', 'text.cpp', dependencies: refract_internal, link_args: '-fsanitize=fuzzer')
