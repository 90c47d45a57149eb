#include "ir/texture_queries.h"

#include "ir/library/interpolation.hlsl.h"
#include "ir/resource.h"
#include "ir/texel_format.h"

namespace refract::ir {

bool has_implicit_level(const Inst* inst) {
  if (inst->op == Op::TextureLod || inst->op == Op::TextureLodUnclamped) return true;
  if (inst->op != Op::Sample && inst->op != Op::SampleCompare) return false;
  const TextureCall call = TextureCall::of(inst);
  return !call.level && !call.ddx;
}

bool is_absent_or_zero(Value* value) {
  if (!value) return true;
  const Constant* constant = constant_of(value);
  return constant && constant->is_zero();
}

Value* texture_size(Builder& builder, Value* texture, Value* level) {
  const TextureCall call{.texture = texture, .level = is_absent_or_zero(level) ? nullptr : level};
  return call.add(builder, Op::TextureSize,
                  builder.types.vector(Scalar::U32, extent_count(texture->type->shape)));
}

Value* texture_count(Builder& builder, Op op, Value* texture) {
  return TextureCall{.texture = texture}.add(builder, op, builder.types.uint32());
}

Value* texel_to_element(Builder& builder, Value* texel, const Type* element) {
  if (size_of(element->scalar) != 8) {
    return builder.convert(builder.resize(texel, element->count), element->scalar);
  }
  const Type* scalar = builder.types.scalar(element->scalar);
  Value* first = builder.bitcast(builder.swizzle(texel, {0, 1}), scalar);
  if (element->count == 1) return first;
  Value* second = builder.bitcast(builder.swizzle(texel, {2, 3}), scalar);
  return builder.resize(builder.construct(builder.types.vector(element->scalar, 2), {first, second}),
                        element->count);
}

Value* element_to_texel(Builder& builder, const Type* texture, Value* element) {
  if (size_of(element->type->scalar) != 8) {
    return builder.resize(builder.convert(element, texel_scalar(texture)), 4);
  }
  const Type* words = builder.types.vector(Scalar::U32, 2);
  Value* pair = builder.resize(element, 2);
  return builder.construct(
      builder.types.vector(Scalar::U32, 4),
      {builder.bitcast(builder.extract(pair, 0), words), builder.bitcast(builder.extract(pair, 1), words)});
}

Value* load_texel(Builder& builder, const TextureCall& call) {
  const Type* texture = call.texture->type;
  Value* texel = call.add(builder, Op::TextureLoad, builder.types.vector(texel_scalar(texture), 4));
  return texel_to_element(builder, texel, texture->element);
}

void store_texel(Builder& builder, TextureCall call, Value* element) {
  call.texel = element_to_texel(builder, call.texture->type, element);
  call.add(builder, Op::TextureStore, builder.types.void_type());
}

Value* nearest_layer(Builder& builder, const TextureCall& call) {
  return nearest_layer(builder, call.layer, texture_count(builder, Op::TextureLayers, call.texture));
}

Value* nearest_layer(Builder& builder, Value* layer, Value* count) {
  count = builder.convert(count, Scalar::I32);
  layer = builder.convert(builder.apply(Op::Round, {layer}), Scalar::I32);
  return builder.apply(Op::Min, {builder.apply(Op::Max, {layer, builder.int32(0)}),
                                 builder.apply(Op::Subtract, {count, builder.int32(1)})});
}

Value* sample_position(Builder& builder, Value* count, Value* sample) {
  return call_library(builder, kInterpolationLibrary, "sample_position",
                      {count, builder.convert(sample, Scalar::U32)});
}

bool has_textures(const Module& module) {
  for (const Global* global : module.globals) {
    if (innermost_element(global->type)->is(TypeKind::Texture)) return true;
  }
  return false;
}

void for_each_texture_inst(Module& module, Callback<void(Builder&, Inst*)> visit) {
  if (!has_textures(module)) return;
  for_each_inst(module, [&](Inst* inst) {
    if (!is_texture(inst->op)) return;
    Builder builder(module, inst);
    visit(builder, inst);
  });
}

}  // namespace refract::ir
