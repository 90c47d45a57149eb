#pragma once

#include "ir/passes/pass_list.h"

namespace refract::ir {

/// SSA construction: each assignment to a local becomes a value of its own, and a phi stands where paths
/// that may assign it join. Control flow is structured, so those places are known without dominators.
///
/// Before:
///   %x: *f32 = var %a
///   if %c { store %x, %b; yield } else { yield }
///   return (load %x)
/// After:
///   %x: f32 = let %a
///   if %c { %x.1: f32 = let %b; yield %x.1 } else { yield %x }
///   %x.2: f32 = phi
///   return %x.2
///
/// Requires: nothing.
/// Ensures:  a local stays in memory only if it is passed by pointer, indexed by a variable, stored to in
///           parts without being a vector, `precise`, of minimum precision, or holds a resource; or if
///           the phis of one construct would outgrow it. A local that was never assigned reads as zero.
///
/// Some phis are unused or have one value on every path. `simplify` removes those.
void build_ssa(Module& module);

inline constexpr Pass kBuildSsa{"build_ssa", build_ssa,
                                "Makes each assignment a value, with phis where paths join."};

}  // namespace refract::ir
