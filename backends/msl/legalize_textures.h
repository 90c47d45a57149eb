#pragma once

#include "ir/ir.h"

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

/// Runs `guard_texture_access` where it is needed. Metal drops a write that is out of range and reads zeros
/// there, but for an alpha of one from a format that has no alpha. It says nothing of atomics.
void guard_texels(ir::Module& module);

}  // namespace refract::msl
