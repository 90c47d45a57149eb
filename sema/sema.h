#pragma once

#include "frontend/ast.h"
#include "frontend/language.h"
#include "ir/stage.h"

namespace refract {
class Sources;
}

/// Gives a syntax tree its meaning: checks all of it, then lowers what entry points reach.
namespace refract::sema {

struct Program;

/// Null if it reported an error.
Program* check(Context& context, const ast::Unit& unit, const Language& language);

struct EntryRequest {
  string_view name;  // Empty for every `[shader("...")]` function.
  /// A profile's prefix, such as `ps` or `lib`; empty leaves the stage to `[shader("...")]`.
  string_view profile;
  /// For the interpreter: `[numthreads]` alone makes a compute shader, and a function without a
  /// stage is lowered behind a caller of the same name and parameters, which initializes statics.
  bool may_be_plain = false;
};

/// Whether it has `export` functions and no `[shader("...")]` ones.
bool is_library(const Program& program);

/// Adds to a module, and gives it a `library`. With no `entries`, it lowers the `export` functions.
/// One program may be lowered many times. False if it reported an error.
bool lower(Program& program, List<EntryRequest> entries, Sources& sources, ir::Module& module);

/// The checked tree as text.
void dump(const Program& program, Text& out);

}  // namespace refract::sema
