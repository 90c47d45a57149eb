#pragma once

#include "ir/ir.h"

namespace refract::wgsl {

/// Rewrites the operations that WGSL lacks, or lacks for some types.
///
/// Before:
///   %bad = is_nan %x             %down = negate %count
/// After:
///   %bad = call @is_nan_f32, %x  %down = subtract 0u, %count
///
/// Requires: no 16-bit integers, 64-bit integers or doubles.
/// Ensures:  every arithmetic operation that is left has a `spelling_of` or is an operator of WGSL's.
///
/// The tests for NaN and infinity look at bits, because WGSL lets a driver assume that neither occurs.
void legalize_operations(ir::Module& module);

}  // namespace refract::wgsl
