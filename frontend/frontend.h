#pragma once

#include "frontend/ast.h"
#include "frontend/language.h"
#include "support/context.h"
#include "support/sources.h"

namespace refract {

struct FrontendInput {
  /// Names the text in diagnostics. Quoted includes are looked for beside it first.
  string_view path;
  string_view text;
  /// Promises that a zero byte follows `text` and that both outlive the compile, which saves a copy.
  bool is_terminated = false;
  /// HLSL that is part of the compiler, and uses no predefined macro.
  bool is_embedded = false;

  Language language;
  /// As in `ps_6_0`, for `__SHADER_TARGET_STAGE` and its kin. Empty is a library of the latest model.
  string_view profile;
  /// `NAME`, `NAME=body` or `NAME(a,b)=body`, as after `-D`.
  List<string_view> defines;
  List<string_view> include_directories;
  /// With none, every `#include` fails.
  FileSystem* files = nullptr;
  /// If set, gets the path of each file that was included, once, in order.
  Vec<string_view>* included_files = nullptr;
};

/// Null if it reported an error. Calls share nothing but `context` and `sources`,
/// so one compile can parse several units.
const ast::Unit* parse(Context& context, Sources& sources, const FrontendInput& input);

/// The text after preprocessing, with `#line` directives and pragmas, for `-P`.
string_view preprocess(Context& context, Sources& sources, const FrontendInput& input);

/// One line for each token that the parser reads: its position, class and spelling.
string_view dump_tokens(Context& context, Sources& sources, const FrontendInput& input);

/// The tree, one node a line, indented.
string_view dump_ast(Arena& arena, const Sources& sources, const ast::Unit& unit);

}  // namespace refract
