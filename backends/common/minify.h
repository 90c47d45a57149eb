#pragma once

#include "ir/ir.h"

/// `--minify`. A printer writes a placeholder for each name that no host sees, and `minify`, which
/// can then count them, gives the shortest names to the most frequent.
namespace refract::backend {

/// Lets a printer write each value that has one use where it is used.
void forget_single_use_names(ir::Module& module);

/// Placeholders with one `number` get one short name, so names whose scopes overlap need different
/// numbers. `name` is what the plain output calls it, and `owner` is its function, if it has one.
Name placeholder(Context& context, u32 number, Name owner, Name name);
/// For the member at `position` of a struct.
Name member_placeholder(Context& context, u32 position, Name structure, Name name);

struct Minified {
  string_view text;
  /// Each plain name, as `name` or `owner.name`, with its short one, in order of appearance.
  List<Pair<string_view, string_view>> names;
};

/// Also removes comments, spaces and the punctuation that the language leaves optional.
Minified minify(Arena& arena, string_view code, bool is_wgsl);

}  // namespace refract::backend
