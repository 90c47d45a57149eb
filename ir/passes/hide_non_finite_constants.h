#pragma once

#include "ir/passes/pass_list.h"

namespace refract::ir {

/// Computes infinities and NaNs at run time, for targets that have no constant for them.
///
/// Before:
///   %near = min %distance, inf
/// After:
///   %near = min %distance, (call @float_with_bits_u32, 0x7F800000)
///
/// Requires: nothing folds constants after it.
/// Ensures:  every constant is finite. A private variable that started otherwise is assigned at
///           the top of each entry point.
void hide_non_finite_constants(Module& module);

inline constexpr Pass kHideNonFiniteConstants{"hide_non_finite_constants", hide_non_finite_constants,
                                              "Makes infinities and NaNs from their bits at run time."};

}  // namespace refract::ir
