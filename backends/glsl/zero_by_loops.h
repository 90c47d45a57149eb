#pragma once

#include "ir/ir.h"

namespace refract::glsl {

/// Makes long zeros at run time, since GLSL's constants must list every element.
///
/// Before:
///   %counts: *array<u32, 1024> = var zero
/// After:
///   %counts: *array<u32, 1024> = var (call @zeros)
///
/// Requires: nothing folds constants after it.
/// Ensures:  no operand is a zero that `is_long`. A private variable that starts as one is assigned
///           at the top of the entry point, and must be printed with no initializer.
void zero_by_loops(ir::Module& module);

/// Whether it is, or holds, an array of too many scalars to list.
bool is_long(const ir::Type* type);

}  // namespace refract::glsl
