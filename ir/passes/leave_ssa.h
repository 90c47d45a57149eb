#pragma once

#include "ir/passes/pass_list.h"

namespace refract::ir {

/// Turns phis back into variables, which is all that targets have.
///
/// Values of one name that flow into each other form a *web*, and a web with a phi gets a variable. Each
/// value is stored there as it is made, and read from there for as long as the variable still holds it. So
/// the author's assignments come back, and a copy is kept only where two values of a web overlap.
///
/// Before:
///   loop 0 {
///     %i: i32 = phi
///     yield (less %i, %n)
///   } body { ... } latch { yield (add %i, 1) }
/// After:
///   %i: *i32 = var 0
///   loop {
///     yield (less (load %i), %n)
///   } body { ... } latch { store %i, (add (load %i), 1); yield }
///
/// Requires: nothing.
/// Ensures:  no phis, and no arguments on jumps.
void leave_ssa(Module& module);

inline constexpr Pass kLeaveSsa{"leave_ssa", leave_ssa, "Turns phis back into variables.", 0, true};

}  // namespace refract::ir
