#pragma once

namespace refract::ir {
class Module;
}

namespace refract::glsl {

/// Puts each inner array in a struct, on the versions that have no arrays of arrays.
///
/// Before:
///   %grid: *array<array<f32, 3>, 2> = var
///   %cell = access (access %grid, %y), %x
/// After:
///   %grid: *array<struct { items: array<f32, 3> }, 2> = var
///   %cell = access (access (access %grid, %y), 0), %x
///
/// Requires: every type is one that GLSL can otherwise print.
/// Ensures:  no array's element prints as an array. std140 offsets do not change.
void wrap_nested_arrays(ir::Module& module);

}  // namespace refract::glsl
