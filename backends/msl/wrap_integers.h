#pragma once

#include "ir/ir.h"

namespace refract::msl {

/// Keeps integer arithmetic clear of what C++ leaves undefined or widens.
///
/// Before:
///   %sum: i32 = add %a, %b    %low: u16 = multiply %c, %d
/// After:
///   %sum = convert i32, (add (convert u32, %a), (convert u32, %b))
///   %low = convert u16, (multiply (convert u32, %c), (convert u32, %d))
///
/// Requires: `define_arithmetic`. No later pass adds signed arithmetic.
/// Ensures:  signed arithmetic is left only where it cannot overflow, as in a loop's counter, and no operator
///           takes a 16-bit scalar.
void wrap_integers(ir::Module& module);

}  // namespace refract::msl
