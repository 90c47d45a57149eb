#pragma once

#include "ir/passes/pass_list.h"

namespace refract::ir {

/// Turns a local that is assigned once into a value of the same name.
///
/// Before:
///   %area: *f32 = var %1
///   %2: f32 = load %area
///   return %2
/// After:
///   %area: f32 = let %1
///   return %area
///
/// Requires: nothing.
/// Ensures:  a local stays in memory only if it is reassigned, indexed by a variable or passed by pointer.
void promote_variables(Module& module);

inline constexpr Pass kPromoteVariables{"promote_variables", promote_variables,
                                        "Turns locals that need no memory into values."};

}  // namespace refract::ir
