#pragma once

#include "ir/passes/pass_list.h"

namespace refract::ir {

/// Folds again what earlier passes made constant, keeps the taken side of constant branches, and
/// removes what has no effect: unused values, phis of one value, variables that are only written, and
/// functions and non-resource globals that no entry point reaches. Names, calls and loops that matter stay.
///
/// Before:
///   %unused: *f32 = var 1.0
///   %1: f32 = if true { yield %a } else { yield %b }
///   return %1
/// After:
///   return %a
///
/// Requires: nothing.
/// Ensures:  `Module::functions` is what the entry points reach, callees first.
void simplify(Module& module);

inline constexpr Pass kSimplify{"simplify", simplify, "Folds constants and removes code that has no effect.",
                                0, true};

}  // namespace refract::ir
