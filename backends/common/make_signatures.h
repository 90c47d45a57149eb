#pragma once

#include "ir/stage.h"

namespace refract::backend {

/// Which stage variable each part of an entry point's signature is.
struct Signatures {
  /// By parameter, or by function for its result. A struct is not here.
  Map<const ir::Value*, const ir::StageVariable*> values;
  /// By struct, one for each member.
  Map<const ir::Type*, List<const ir::StageVariable*>> members;
};

enum class SignatureStyle : u8 {
  /// Any variable may be a parameter, a result or a member, and stages link by location.
  Free,
  /// Metal's: the inputs with locations are members of one struct, which holds no system value but a
  /// pixel's position. Only a plain position or first target may be a result alone. Stages link by semantic.
  StageIn,
};

/// Turns inputs into parameters and outputs into a result, using the author's structs where they fit.
///
/// Before:
///   @main(): %in = construct $Varyings, (load @position), (load @uv); ...; store @target, %color; return
/// After:
///   @main(%in: $Varyings): f32x4: ...; return %color
///
/// Requires: only the stage variables that the target has are left.
/// Ensures:  nothing uses an `Input` or `Output`.
Signatures* make_signatures(ir::Module& module, SignatureStyle style);

}  // namespace refract::backend
