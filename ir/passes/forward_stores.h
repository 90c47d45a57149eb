#pragma once

#include "ir/passes/pass_list.h"

namespace refract::ir {

/// Replaces each load of a local whose value is known there, and drops a store that the next
/// one overwrites unread. It is for the locals that `build_ssa` must leave in memory.
///
/// Before:
///   store %x, %a
///   %1: f32 = load %x
///   store %x, (add %1, 1.0)
/// After:
///   store %x, (add %a, 1.0)
///
/// Requires: nothing.
/// Ensures:  a local is loaded only where paths that assign it differently have met, or after a
///           part of it is stored or it is passed by pointer.
void forward_stores(Module& module);

inline constexpr Pass kForwardStores{"forward_stores", forward_stores,
                                     "Replaces loads of locals with the values that were stored.", 0, true};

}  // namespace refract::ir
