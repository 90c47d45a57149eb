#pragma once

namespace refract::ir {
class Module;
}

namespace refract::glsl {

/// Rewrites the arithmetic that GLSL lacks, or leaves undefined for negative numbers.
///
/// Before:
///   %r: i32 = remainder %a, %b
/// After, in a function of its own:
///   %r: i32 = subtract %a, (multiply %b, (divide %a, %b))
///
/// Requires: only 32-bit scalars; `define_arithmetic`.
/// Ensures:  no remainder of a float or of what may be negative, dot product of integers, `And` or
///           `Or` of bool vectors, or `Fma`. Without compute shaders, only floats are selected by component.
///           The `Atan` of a NaN is one.
void legalize_arithmetic(ir::Module& module);

}  // namespace refract::glsl
