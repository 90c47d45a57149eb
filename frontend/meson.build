sources += custom_target(
  input: 'grammar.y',
  output: ['grammar.cpp', 'grammar.h'],
  command: [find_program('bison'), '-Wall', '-Werror', '--defines=@OUTPUT1@', '--output=@OUTPUT0@', '@INPUT@'],
)
sources += custom_target(
  input: 'lexer.re',
  output: 'lexer.cpp',
  command: [find_program('re2c'), '-W', '--bit-vectors', '--no-generation-date', '--output', '@OUTPUT@', '@INPUT@'],
)

sources += files(
  'ast.cpp',
  'builtin_names.cpp',
  'classifier.cpp',
  'condition.cpp',
  'frontend.cpp',
  'includes.cpp',
  'keywords.cpp',
  'literals.cpp',
  'macro_definition.cpp',
  'macros.cpp',
  'parse_annotations.cpp',
  'parse_declarations.cpp',
  'parse_expressions.cpp',
  'parser.cpp',
  'predefined.cpp',
  'preprocessor.cpp',
  'scopes.cpp',
  'syntax_errors.cpp',
)
occasional_sources += files(
  'dump_ast.cpp',
)
