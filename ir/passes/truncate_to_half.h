#pragma once

#include "ir/builder.h"
#include "ir/passes/pass_list.h"

namespace refract::ir {

/// Packs halves as Direct3D does, toward zero. Targets round to nearest or as they like, and some leave a
/// number that is too large undefined.
///
/// Before:
///   %bits = f32_to_f16 %x
/// After:
///   %bits = call @half_bits, (bitcast u32, %x)
///
/// Requires: `lower_buffers`, which packs typed buffers' halves. Halves are not yet emulated.
/// Ensures:  each `F32ToF16` that is left takes a value that a half holds exactly. Later passes keep to that.
void truncate_to_half(Module& module);

inline constexpr Pass kTruncateToHalf{"truncate_to_half", truncate_to_half,
                                      "Rounds toward zero where floats are packed as halves."};

/// `F32ToF16`, in integer arithmetic.
Value* half_bits(Builder& builder, Value* floats);

}  // namespace refract::ir
