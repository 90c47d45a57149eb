#pragma once

#include "ir/ir.h"

namespace refract::ir {

/// Makes a typed buffer of each writable texture whose use the target's storage textures do not
/// allow, such as atomics.
///
/// Before:
///   atomic_add (texel_pointer @heat, %xy), 1
/// After:
///   atomic_add (access (buffer_data @heat), (call @heat_index, %xy)), 1
///
/// Requires: `infer_texture_use`. Runs before `lower_buffers`.
/// Ensures:  `can_be_texture` accepts each writable texture that is left.
///
/// The buffer holds texels in the texture's format, row after row and then slice after slice. Its
/// `TextureSize` companion holds four `u32`s: the width, the height, the depth or layer count, and
/// how many texels apart the rows start.
void textures_to_buffers(Module& module, Callback<bool(const Resource&)> can_be_texture);

}  // namespace refract::ir
