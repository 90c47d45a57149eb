#pragma once

#include "ir/ir.h"

namespace refract::wgsl {

/// Reports the uses of resources that Direct3D allows and WebGPU does not: writes from a vertex
/// shader, arrays of multisampled layers, and writes or discards that count on an early depth test.
///
/// Requires: `legalize_resources`.
/// Ensures:  a writable resource that a vertex shader reads is written by no entry point, and
///           `is_bound_read_only`. An entry point that asks for an early test outputs no depth.
void check_stage_resources(ir::Module& module);

}  // namespace refract::wgsl
