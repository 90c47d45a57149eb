#pragma once

#include "ir/passes/pass_list.h"

namespace refract::ir {

/// Gives every declared resource its register and its slot, by the rules in docs/bindings.md.
///
/// Before:
///   @camera: b0    @albedo: t0    @lights: no register
/// After:
///   @camera: b0, slot 0/0    @albedo: t0, slot 0/100    @lights: t1, slot 0/101
///
/// Requires: no resource has been dropped, so that slots do not depend on the entry point.
/// Ensures:  no two resources share a slot. `Module::bindings` lists them and has room for the
///           elements and companions that later passes add.
void assign_bindings(Module& module);

inline constexpr Pass kAssignBindings{"assign_bindings", assign_bindings,
                                      "Gives every declared resource its register and slot."};

}  // namespace refract::ir
