#pragma once

#include "ir/passes/pass_list.h"

namespace refract::ir {

/// Drops every member, variable, parameter and result that holds nothing, since no target has empty structs.
///
/// Before:
///   function @shade(%this: *$Empty, %x: f32): f32
/// After:
///   function @shade(%x: f32): f32
///
/// Requires: buffers are laid out, and resources have left their structs.
/// Ensures:  no value's type has an empty struct in it.
void remove_empty_structs(Module& module);

inline constexpr Pass kRemoveEmptyStructs{"remove_empty_structs", remove_empty_structs,
                                          "Drops structs without members, which no target has.",
                                          kNoEmptyStructs};

}  // namespace refract::ir
