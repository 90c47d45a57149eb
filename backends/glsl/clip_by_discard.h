#pragma once

namespace refract::ir {
class Module;
}

namespace refract::glsl {

/// Clips and culls in the pixel shader on ES, which has no distances without an extension.
///
/// Before:
///   vertex: store @clip0, %d
/// After:
///   vertex: store @CLIP_DISTANCES0, %d
///   pixel:  if (less (load @CLIP_DISTANCES0), 0) { discard }
///
/// Requires: `link_stages`, and all of the module's entry points.
/// Ensures:  on ES, no clip or cull distances. A vertex shader that has one and no pixel shader is an error.
void clip_by_discard(ir::Module& module);

}  // namespace refract::glsl
