#pragma once

namespace refract::ir {

class Module;
struct Value;

/// If `value` is a `Transpose`, rewrites each use that can do without it. Column-major matrices
/// are transposed as they are loaded, and most are then only multiplied.
///
/// Before:
///   %position = matrix_multiply %v, (transpose %stored)
/// After:
///   %position = matrix_multiply %stored, %v
void cancel_transposes(Module& module, Value* value);

}  // namespace refract::ir
