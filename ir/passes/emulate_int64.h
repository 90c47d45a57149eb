#pragma once

#include "ir/passes/pass_list.h"

namespace refract::ir {

/// Keeps each 64-bit integer as a `u32x2`, low word first, and each vector of them as an array.
///
/// Before:
///   %sum: u64 = add %a, %b
/// After:
///   %sum: u32x2 = call @u64_add, %a, %b
///
/// Requires: no doubles; buffers are laid out.
/// Ensures:  no 64-bit integers. An atomic on one is an error.
void emulate_int64(Module& module);

inline constexpr Pass kEmulateInt64{"emulate_int64", emulate_int64,
                                    "Computes 64-bit integers in pairs of words.", kNoInt64};

}  // namespace refract::ir
