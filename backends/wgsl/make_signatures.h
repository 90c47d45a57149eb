#pragma once

#include "ir/stage.h"

namespace refract::wgsl {

/// Which stage variable each part of an entry point's signature is.
struct Signatures {
  /// By parameter, or by function for its result. A struct is not here.
  Map<const ir::Value*, const ir::StageVariable*> values;
  /// By struct, one for each member.
  Map<const ir::Type*, List<const ir::StageVariable*>> members;
};

/// Turns inputs into parameters and outputs into a result, using the author's structs where they fit.
///
/// Before:
///   @main(): %in = construct $Varyings, (load @position), (load @uv); ...; store @target, %color; return
/// After:
///   @main(%in: $Varyings): f32x4: ...; return %color
///
/// Requires: `legalize_stage_variables`. It is the last pass.
/// Ensures:  nothing uses an `Input` or `Output`, and `Module::backend_state` is the `Signatures`.
void make_signatures(ir::Module& module);

}  // namespace refract::wgsl
