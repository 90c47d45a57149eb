#pragma once

#include "ir/ir.h"

namespace refract::wgsl {

/// Reports the uses of resources that Direct3D allows and WebGPU does not: writes from a vertex
/// shader, and arrays of multisampled layers.
///
/// Requires: `legalize_resources`.
/// Ensures:  a writable resource that a vertex shader reads is written by no entry point, and
///           `is_bound_read_only`. No instruction changes.
void check_stage_resources(ir::Module& module);

}  // namespace refract::wgsl
