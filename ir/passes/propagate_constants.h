#pragma once

#include "ir/passes/pass_list.h"

namespace refract::ir {

/// Sparse conditional constant propagation. It assumes that no code runs and that every value is constant
/// until it is shown otherwise, so it finds constants that go round a loop, which folding alone cannot.
///
/// Before:
///   loop 1 {
///     %x: i32 = phi
///     ...
///   } latch { yield (multiply %x, %x) }
/// After:
///   loop 1 {
///     %x: i32 = phi      // Each use is 1.
///     ...
///   } latch { yield 1 }
///
/// Requires: nothing.
/// Ensures:  only operands change. `simplify` removes what is left unused, and the branches never taken.
void propagate_constants(Module& module);

inline constexpr Pass kPropagateConstants{"propagate_constants", propagate_constants,
                                          "Finds values that are constant on every path that can run.", 0,
                                          true};

}  // namespace refract::ir
