#pragma once

#include "backends/common/reflector.h"
#include "driver/target.h"

namespace refract {

/// One output file's text. `entry` is set where each entry point has a file of its own.
struct Code {
  Name entry;
  string_view text;
  Reflector* reflector = nullptr;
  List<Pair<string_view, string_view>> short_names;  // From `--minify`.
};

/// What one backend made of a program.
struct Translation {
  Target target = Target::Wgsl;
  List<Code> code;
};

/// Whether this build has the target's backend.
bool is_built_in(Target target);

/// Gives a freshly lowered module of all the requested entry points, or null after an error.
/// Its argument is `Module::only_entry`.
using Lowering = Callback<ir::Module*(u32 only_entry)>;

/// Lowers, legalizes and prints. The result is of no use if that reported an error.
Translation translate(Target target, Lowering lower);

}  // namespace refract
