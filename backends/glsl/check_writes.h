#pragma once

namespace refract::ir {
class Module;
}

namespace refract::glsl {

/// On a version with no storage, checks that the shader needs none. A vertex or pixel shader may write
/// no buffer or texture. A compute shader may, if each thread keeps to a part of its own that follows
/// from its id, since each part can then be drawn as a pixel.
///
/// Before:
///   store (access (buffer_data @Out), %id.x), %v
/// After, in `Program::kernel_outputs`:
///   @Out, with one element for each thread.
///
/// Requires: `legalize_resources` and `flatten_1d_textures`; buffers are not yet lowered.
/// Ensures:  `Program::measured` and `Program::kernel_outputs` are filled in, or an error says why the
///           shader needs a later version.
void check_writes(ir::Module& module);

}  // namespace refract::glsl
