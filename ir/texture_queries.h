#pragma once

#include "ir/texture_call.h"

/// Small pieces that everything which builds texture operations needs.
namespace refract::ir {

/// How many coordinates address a texture, without the layer.
constexpr u32 coordinate_count(const ResourceShape& shape) {
  return shape.dimension == Dimension::D1 ? 1 : shape.dimension == Dimension::D2 ? 2 : 3;
}

/// How many components `TextureSize` gives.
constexpr u32 extent_count(const ResourceShape& shape) {
  return shape.dimension == Dimension::Cube ? 2 : coordinate_count(shape);
}

constexpr bool has_levels(const ResourceShape& shape) { return !shape.is_writable && !shape.is_multisampled; }

/// Whether the operation picks its mip level from the neighbouring threads' coordinates.
bool has_implicit_level(const Inst* inst);

/// Whether `value` is missing, or a constant zero.
bool is_absent_or_zero(Value* value);

/// A null `level` is the first.
Value* texture_size(Builder& builder, Value* texture, Value* level = nullptr);

/// `op` is `TextureLayers`, `TextureLevels` or `TextureSamples`.
Value* texture_count(Builder& builder, Op op, Value* texture);

/// Between a four-wide texel and `element`, which is what its texture declares.
Value* texel_to_element(Builder& builder, Value* texel, const Type* element);
Value* element_to_texel(Builder& builder, const Type* texture, Value* element);

/// These give and take the texture's element type.
Value* load_texel(Builder& builder, const TextureCall& call);
void store_texel(Builder& builder, TextureCall call, Value* element);

/// The `i32` layer that a lookup's float one selects.
Value* nearest_layer(Builder& builder, const TextureCall& call);
Value* nearest_layer(Builder& builder, Value* layer, Value* count);

/// From the pixel's centre, in Direct3D's standard pattern of `count` samples. Zero for one that it lacks.
Value* sample_position(Builder& builder, Value* count, Value* sample);

/// A pass's cue that it may have work.
bool has_textures(const Module& module);

/// Visits each texture operation, with a builder that is ahead of it.
void for_each_texture_inst(Module& module, Callback<void(Builder&, Inst*)> visit);

}  // namespace refract::ir
