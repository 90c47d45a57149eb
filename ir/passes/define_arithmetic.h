#pragma once

#include "ir/passes/pass_list.h"

namespace refract::ir {

/// What a target's own operations already do as Direct3D does, or safely enough.
struct ArithmeticRules {
  /// A shift's amount is taken modulo the width, unless it is a constant.
  bool masks_shifts = false;
  /// Converting a float that is too low gives the least integer, and no conversion is undefined.
  bool clamps_conversions = false;
};

/// Gives Direct3D's result to the operations that targets leave undefined or reject.
///
/// Before:
///   %q = divide %a, %b            %i = convert i32, %x          %c = clamp %x, %low, %high
/// After:
///   %q = call @divide_u32, %a, %b %i = call @to_int_f32, %x     %c = min (max %x, %low), %high
///
/// Requires: nothing. A guard is added only where `range_of` cannot show it to be needless.
/// Ensures:  no unsigned divisor and no constant divisor is zero; no shift is as long as its type;
///           floats that convert to integers are in range; a `Clamp`'s and a `SmoothStep`'s bounds are
///           in order; and no constant index into a sized composite is out of range.
void define_arithmetic(Module& module, const ArithmeticRules& rules);

}  // namespace refract::ir
