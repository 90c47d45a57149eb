#include "backends/wgsl/unfold_integer_cubes.h"

#include "ir/library/sampling.hlsl.h"
#include "ir/texture_queries.h"

namespace refract::wgsl {

using namespace ir;

namespace {

constexpr i32 kFaces = 6;

Value* face_size(Builder& builder, const TextureCall& lookup, Value* level) {
  return builder.convert(texture_size(builder, lookup.texture, level), Scalar::F32);
}

Value* count_cubes(Builder& builder, Value* faces) {
  return builder.apply(Op::Divide,
                       {texture_count(builder, Op::TextureLayers, faces), builder.uint32(kFaces)});
}

Value* load(Builder& builder, const TextureCall& lookup, Value* direction, Value* level, const Type* type) {
  Value* texel =
      call_library(builder, kSamplingLibrary, "cube_texel", {direction, face_size(builder, lookup, level)});
  Value* face = builder.extract(texel, 2);
  if (lookup.layer) {
    Value* cube = nearest_layer(builder, lookup.layer, count_cubes(builder, lookup.texture));
    face = builder.apply(Op::Add, {face, builder.apply(Op::Multiply, {cube, builder.int32(kFaces)})});
  }
  return TextureCall{
      .texture = lookup.texture, .coords = builder.resize(texel, 2), .layer = face, .level = level}
      .add(builder, Op::TextureLoad, type);
}

Value* gather(Builder& builder, const TextureCall& lookup, const Type* type) {
  return builder.construct_each(type, [&](u32 i) {
    Value* corner =
        builder.construct(builder.types.vector(Scalar::F32, 2),
                          {builder.float32(i == 1 || i == 2 ? 1 : 0), builder.float32(i < 2 ? 1 : 0)});
    Value* direction = call_library(builder, kSamplingLibrary, "cube_gather_tap",
                                    {lookup.coords, face_size(builder, lookup, nullptr), corner});
    return builder.extract(load(builder, lookup, direction, builder.int32(0), type), lookup.component);
  });
}

bool is_sampled_integer_cube(const Global* global) {
  const Type* type = global->type;
  if (!type->is(TypeKind::Texture) || type->shape.dimension != Dimension::Cube) return false;
  for (const Use* use : global->uses()) {
    if (use->user->op == Op::Sample) return use->user->type->scalar != Scalar::F32;
  }
  return false;
}

void unfold(Module& module, Global* cube) {
  ResourceShape shape = cube->type->shape;
  shape.dimension = Dimension::D2;
  shape.is_arrayed = true;
  cube->type = module.types.resource(TypeKind::Texture, shape, cube->type->element);
  for (Inst* inst : users_of(module, cube)) {
    Builder builder(module, inst);
    const TextureCall call = TextureCall::of(inst);
    if (inst->op == Op::Sample) {
      inst->replace_with(
          load(builder, call, call.coords, builder.convert(call.level, Scalar::I32), inst->type));
    } else if (inst->op == Op::Gather) {
      inst->replace_with(gather(builder, call, inst->type));
    } else if (inst->op == Op::TextureLayers) {
      inst->replace_with(count_cubes(builder, cube));
    }
  }
}

}  // namespace

void unfold_integer_cubes(Module& module) {
  for (Global* global : module.globals.list()) {
    if (is_sampled_integer_cube(global)) unfold(module, global);
  }
}

}  // namespace refract::wgsl
