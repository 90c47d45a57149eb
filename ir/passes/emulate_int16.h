#pragma once

#include "ir/passes/pass_list.h"

namespace refract::ir {

/// Keeps each 16-bit integer in 32 bits, extended as its type says.
///
/// Before:
///   %sum: u16 = add %a, %b
/// After:
///   %1: u32 = add %a, %b
///   %sum: u32 = and %1, 65535u
///
/// Requires: no buffer's type has 16-bit integers; doubles and 64-bit integers are already emulated, if they
/// will be. Ensures:  no 16-bit integers.
void emulate_int16(Module& module);

inline constexpr Pass kEmulateInt16{"emulate_int16", emulate_int16,
                                    "Computes 16-bit integers in 32 bits, wrapping after each operation.",
                                    kNoInt16};

}  // namespace refract::ir
