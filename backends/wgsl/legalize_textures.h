#pragma once

#include "ir/ir.h"

namespace refract::wgsl {

/// Turns texture operations into WGSL's functions.
///
/// Before:
///   %z = sample @shadows, @smp, %uv, layer %cascade
/// After:
///   %z = construct textureSample(@shadows, @smp_nearest, %uv, convert i32 (round %cascade)), 0, 0, 1
///
/// Requires: `infer_texture_use`, `flatten_1d_textures`, `emulate_textures` and `textures_to_buffers`.
/// Ensures:  no texture operations. Each texture's element is a four-wide `f32`, `i32` or `u32`.
///           No filtering sampler meets a depth or integer texture: those get its non-filtering twin.
void legalize_textures(ir::Module& module);

/// Whether WebGPU allows the use that is made of a writable texture, given `required_feature`.
bool can_be_storage_texture(const ir::Resource& texture);

/// The device feature that a storage texture's format and access need; empty if none.
string_view required_feature(const ir::Resource& resource);

}  // namespace refract::wgsl
