#pragma once

#include "ir/passes/pass_list.h"

namespace refract::ir {

/// Scalar replacement: a local struct, matrix or array that is assigned in parts becomes a local for each
/// part, which `build_ssa` can then turn into values.
///
/// Before:
///   %ray: *$Ray = var
///   store (access %ray, 1), %t
///   return (load %ray)
/// After:
///   %ray_origin: *f32x3 = var
///   %ray_length: *f32 = var
///   store %ray_length, %t
///   return (construct (load %ray_origin), (load %ray_length))
///
/// Requires: nothing.
/// Ensures:  it leaves whole what is large, passed by pointer or indexed by a variable.
void split_locals(Module& module);

inline constexpr Pass kSplitLocals{"split_locals", split_locals,
                                   "Gives each part of a small local struct or array a variable."};

}  // namespace refract::ir
