#pragma once

namespace refract::ir {
class Module;
}

namespace refract::glsl {

/// Keeps a discarded pixel running, as Direct3D does, where its neighbours may yet need it for a
/// derivative. GLSL's `discard` ends it.
///
/// Before:
///   if %is_clear { discard }
///   %normal = sample @bumps, @smp, %uv
/// After:
///   if %is_clear { store @is_discarded, true }
///   %normal = sample @bumps, @smp, %uv
///   if (load @is_discarded) { discard }
///
/// Requires: `lower_buffers`; textures are not yet legalized.
/// Ensures:  no derivative follows a discard, and a discarded pixel writes no buffer or texture.
void defer_discard(ir::Module& module);

}  // namespace refract::glsl
