#pragma once

#include "ir/ir.h"

namespace refract::wgsl {

/// Moves to run time the arithmetic on overrides that could fail. WGSL evaluates such an expression
/// when the pipeline is created, even in a branch that never runs, and a zero divisor or an index
/// out of range then rejects the pipeline.
///
/// Before:
///   if (greater @Steps, 0) { %step = divide 1.0, (convert f32, @Steps) }
/// After:
///   if (greater @Steps, 0) { %step = divide 1.0, (call @at_run_time_f32, (convert f32, @Steps)) }
///
/// Requires: no later pass inlines calls.
/// Ensures:  no divisor, shift amount, index or argument with a limited domain is an override expression.
void defer_overrides(ir::Module& module);

}  // namespace refract::wgsl
