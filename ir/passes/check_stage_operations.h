#pragma once

namespace refract::ir {

class Module;

/// Reports the operations that an entry point reaches and its stage lacks on Direct3D too:
/// derivatives and implicit mip levels in a vertex shader, `discard` outside a pixel shader, and
/// group barriers and `groupshared` memory outside a compute shader.
///
/// Requires: `simplify`, since what a constant condition rules out is allowed.
/// Ensures:  none of those is reached. Nothing changes.
void check_stage_operations(Module& module);

}  // namespace refract::ir
