#pragma once

#include "ir/ir.h"
#include "ir/texture_use.h"

namespace refract::msl {

/// Turns each texture operation into calls of Metal's member functions.
///
/// Before:
///   %color = sample @maps, @smp, %uv, layer %slice, level %lod
/// After:
///   %color = native "$0.sample($1, $2, $3, level($4))", @maps, @smp, %uv, (nearest layer to %slice), %lod
///
/// Requires: `emulate_textures` and `flatten_1d_textures`.
/// Ensures:  no texture operations, and no atomic on a texel. A thread's reads see its own writes.
void legalize_textures(ir::Module& module);

/// Whether Metal lets a shader use a writable texture in this way.
bool can_be_texture(const ir::Module& module, const ir::TextureUse& use);

}  // namespace refract::msl
