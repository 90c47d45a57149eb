#pragma once

namespace refract::ir {
class Module;
}

namespace refract::glsl {

/// Leaves each buffer in a form that the version can declare: a block, or else a texture of words.
///
/// Before:
///   %camera = load @Camera
///   %word = load (access @Lights, %i)
/// After, the second only where there are no storage blocks:
///   %camera = construct (load (access @Camera, 0)), (load (access @Camera, 1))
///   %word = call @fetch_word, @Lights_texture, %i
///
/// Requires: `lower_buffers`; without compute shaders, no buffer is written.
/// Ensures:  a uniform block has a struct type of its own, and is never loaded whole. Without compute
///           shaders, no `Storage` global is used.
void legalize_buffers(ir::Module& module);

}  // namespace refract::glsl
