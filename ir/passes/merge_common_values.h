#pragma once

#include "ir/passes/pass_list.h"

namespace refract::ir {

/// Common-subexpression elimination: a pure operation that repeats a visible one, or that only
/// copies a value to name it, gives way to that value.
///
/// Before:
///   %sum: f32 = let (add %a, %b)
///   %2: f32 = add %a, %b
///   return (multiply %sum, %2)
/// After:
///   %sum: f32 = add %a, %b
///   return (multiply %sum, %sum)
///
/// Requires: nothing.
/// Ensures:  nothing moves, so no work is added to any path. Jumps keep their copies, so that `leave_ssa`
///           leaves each assignment where the author put it.
void merge_common_values(Module& module);

inline constexpr Pass kMergeCommonValues{"merge_common_values", merge_common_values,
                                         "Computes each repeated expression once.", 0, true};

}  // namespace refract::ir
