#pragma once

#include "ir/ir.h"

namespace refract::msl {

/// Makes a `texture_buffer` of each typed buffer that has a texel format, so that the hardware converts.
///
/// Before:
///   @Colors: typed_buffer<f32x4>, in rgba8unorm
///   %color = load (access (buffer_data @Colors), %i)
/// After:
///   @Colors: texture<f32x4>, of which `is_texture_buffer` holds
///   %color = texture_load @Colors, %i
///
/// Requires: `flatten_1d_textures`, after which no other texture has one dimension.
/// Ensures:  a typed buffer that is left has no format, or a use that `can_be_texture` refuses.
void make_texture_buffers(ir::Module& module);

inline bool is_texture_buffer(const ir::Type* texture) {
  return texture->shape.dimension == ir::Dimension::D1;
}

}  // namespace refract::msl
