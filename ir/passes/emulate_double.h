#pragma once

#include "ir/passes/pass_list.h"

namespace refract::ir {

/// Keeps each double as its IEEE 754 bits in a `u64`, and computes with integer routines that
/// round correctly, so no driver's fast math can reach it.
///
/// Before:
///   %sum: f64 = add %a, %b
/// After:
///   %sum: u64 = call @f64_add, %a, %b
///
/// Requires: buffers are laid out. `emulate_int64` follows, on a target without 64-bit integers.
/// Ensures:  no doubles.
void emulate_double(Module& module);

inline constexpr Pass kEmulateDouble{"emulate_double", emulate_double,
                                     "Computes doubles exactly, in 64-bit integers.", kNoDouble};

}  // namespace refract::ir
