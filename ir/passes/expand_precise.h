#pragma once

#include "ir/passes/pass_list.h"

namespace refract::ir {

/// Spells out the `precise` intrinsics that are made of several roundings, whose order a target's own
/// function leaves to the driver.
///
/// Before:
///   %d = precise dot %a, %b
/// After:
///   %d = call @precise_dot_f32x3, %a, %b      // (a.x * b.x + a.y * b.y) + a.z * b.z, all precise
///
/// Requires: nothing. Under -Gis every operation counts as precise.
/// Ensures:  precise arithmetic is on scalars and vectors, and rounds once. Sums go from left to right,
///           and `mad` is not fused.
void expand_precise(Module& module);

inline constexpr Pass kExpandPrecise{"expand_precise", expand_precise,
                                     "Fixes the order of the arithmetic inside precise intrinsics."};

}  // namespace refract::ir
