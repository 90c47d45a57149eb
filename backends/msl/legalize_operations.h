#pragma once

#include "ir/ir.h"

namespace refract::msl {

/// Rewrites the operations that Metal lacks or defines otherwise.
///
/// Before:
///   %r = remainder %a, %b    %top = first_bit_high %mask
/// After:
///   %r = call @modulo_i32, %a, %b    %top = subtract 31, (native "clz", %mask)
///
/// Requires: no doubles.
/// Ensures:  `spelling_of` can spell every arithmetic operation. No signed division overflows or has a zero
///           divisor, and no remainder has a negative operand. Every local has a first value, since C++
///           lets a compiler do anything with code that reads one that has none.
void legalize_operations(ir::Module& module);

}  // namespace refract::msl
