#pragma once

#include "ir/ir.h"

namespace refract::wgsl {

/// Turns texture operations into WGSL's functions, keeping Direct3D's meaning.
///
/// Before:
///   %texel = texture_load @map, %xy, %level
/// After:
///   %inside = and (less %level, textureNumLevels(@map)), (all (less %xy, textureDimensions(@map, %level)))
///   %texel = select %inside, textureLoad(@map, %xy, %level), 0
///
/// Requires: `infer_texture_use`, and no operation that `emulate_textures` removes for WGSL.
/// Ensures:  no texture operations. Each texture's element is a four-wide `f32`, `i32` or `u32`,
///           and none is one-dimensional: WGSL's have no mips or layers, so they are one texel high.
void legalize_textures(ir::Module& module);

/// The device feature that a storage texture's format and access need; empty if none.
string_view required_feature(const ir::Resource& resource);

}  // namespace refract::wgsl
