#pragma once

#include "ir/ir.h"
#include "ir/texture_use.h"

namespace refract::ir {

/// Works out from their uses what HLSL does not declare of textures and samplers.
///
/// Before:
///   %lit = sample_compare @shadow, @less, %uv, %z
///   %z = sample @shadow, @nearest, %uv
/// After, in each `Resource::texture_use`:
///   @shadow is a depth texture, @less a comparison sampler and @nearest a non-filtering one.
///
/// Requires: every texture and sampler operand is a global.
/// Ensures:  every texture has a sample type, or a format and an access. No instruction changes.
///
/// A float texture that is never filtered is unfilterable, which any float format can be bound as.
/// The elements of one array agree, so that the host can treat them alike.
void infer_texture_use(Module& module);

/// Adds to `use` whether `op` reads or writes texels, and whether atomically.
void note_texel_access(TextureUse& use, Op op);

}  // namespace refract::ir
