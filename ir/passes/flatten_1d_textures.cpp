#include "ir/passes/flatten_1d_textures.h"

#include "ir/resource.h"
#include "ir/texture_queries.h"

namespace refract::ir {

namespace {

bool is_1d(const Type* type) { return type->is(TypeKind::Texture) && type->shape.dimension == Dimension::D1; }

const Type* flattened(Types& types, const Type* type) {
  if (type->is(TypeKind::Array)) return types.array(flattened(types, type->element), type->count);
  ResourceShape shape = type->shape;
  shape.dimension = Dimension::D2;
  return types.resource(TypeKind::Texture, shape, type->element);
}

void add_second_axis(Builder& builder, Inst* inst) {
  if (inst->op == Op::TextureSize) {
    Inst* size = TextureCall::of(inst).add(builder, inst->op, builder.types.vector(Scalar::U32, 2));
    inst->replace_with(builder.extract(size, 0));
    return;
  }
  TextureCall call = TextureCall::of(inst);
  if (call.sampler) {
    call.coords =
        builder.construct(builder.types.vector(Scalar::F32, 2), {call.coords, builder.float32(0.5F)});
  }
  for (Value** operand : {&call.coords, &call.ddx, &call.ddy, &call.offset}) {
    if (*operand) *operand = builder.resize(*operand, 2);
  }
  call.assign_to(builder.module, inst);
}

}  // namespace

void flatten_1d_textures(Module& module) {
  Vec<Global*> lines(module.arena);
  for (Global* global : module.globals) {
    if (is_1d(innermost_element(global->type))) lines.push(global);
  }
  if (lines.empty()) return;

  for_each_texture_inst(module, [](Builder& builder, Inst* inst) {
    if (is_1d(TextureCall::of(inst).texture->type)) add_second_axis(builder, inst);
  });
  for (Global* global : lines) {
    global->type = flattened(module.types, global->type);
    for (Use* use : global->uses()) {
      if (use->user->op == Op::Index) use->user->type = global->type->element;
    }
  }
}

}  // namespace refract::ir
