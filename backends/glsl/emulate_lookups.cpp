#include "backends/glsl/emulate_lookups.h"

#include "backends/glsl/program.h"
#include "ir/texture_queries.h"

namespace refract::glsl {
namespace {

using namespace ir;

Value* size_in_floats(Builder& builder, Value* texture) {
  return builder.convert(texture_size(builder, texture), Scalar::F32);
}

/// Samples at four texels' centres, where no filter mixes them, so the sampler's wrap modes still apply.
Value* gather_by_sampling(Builder& builder, const Inst* gather) {
  Module& module = builder.module;
  const TextureCall call = TextureCall::of(gather);
  const auto pair = [&](float x, float y) {
    return builder.construct(call.coords->type, {builder.float32(x), builder.float32(y)});
  };
  Value* size = builder.let(size_in_floats(builder, call.texture), module.name("size"));
  Value* texels = builder.apply(Op::Multiply, {call.coords, size});
  Value* corner = builder.apply(Op::Floor, {builder.apply(Op::Add, {texels, builder.float32(0.5F)})});
  if (call.offset) corner = builder.apply(Op::Add, {corner, builder.convert(call.offset, Scalar::F32)});
  corner = builder.let(corner, module.name("corner"));

  TextureCall one = call;
  one.offset = nullptr;
  one.component = 0;
  one.level = builder.float32(0);
  return builder.construct_each(gather->type, [&](u32 i) {
    // Counter-clockwise from the bottom left.
    Value* step = pair(i == 1 || i == 2 ? 0.5F : -0.5F, i < 2 ? 0.5F : -0.5F);
    one.coords = builder.apply(Op::Divide, {builder.apply(Op::Add, {corner, step}), size});
    if (call.compare)
      return static_cast<Value*>(one.add(builder, Op::SampleCompare, builder.types.float32()));
    return builder.extract(one.add(builder, Op::Sample, gather->type), call.component);
  });
}

/// A step along the face that is as long as a texel of `call.level`.
Value* cube_gradient(Builder& builder, const TextureCall& call) {
  Value* reach = builder.apply(Op::Abs, {call.coords});
  Value* x = builder.extract(reach, 0);
  Value* others = builder.apply(Op::Max, {builder.extract(reach, 1), builder.extract(reach, 2)});
  Value* face = builder.apply(Op::Multiply, {builder.float32(2), builder.apply(Op::Max, {x, others})});
  Value* texel = builder.apply(Op::Divide, {builder.apply(Op::Exp2, {call.level}),
                                            builder.extract(size_in_floats(builder, call.texture), 0)});
  Value* step = builder.apply(Op::Multiply, {face, texel});
  Value* zero = builder.float32(0);
  Value* along_x = builder.construct(reach->type, {step, zero, zero});
  Value* along_y = builder.construct(reach->type, {zero, step, zero});
  return builder.select(builder.apply(Op::Greater, {x, others}), along_y, along_x);
}

void compare_with_gradients(Builder& builder, Inst* inst) {
  TextureCall call = TextureCall::of(inst);
  const ResourceShape& shape = call.texture->type->shape;
  const bool is_layers = shape.dimension == Dimension::D2 && shape.is_arrayed;
  const bool is_one_cube = shape.dimension == Dimension::Cube && !shape.is_arrayed;
  Constant* zero = builder.module.zero(call.coords->type);
  if ((is_layers || is_one_cube) && call.level && is_absent_or_zero(call.level)) {
    call.ddx = call.ddy = zero;
  } else if (is_one_cube && call.level) {
    call.ddx = call.ddy = cube_gradient(builder, call);
  } else if (is_layers && call.level) {
    Value* step = builder.apply(
        Op::Divide, {builder.apply(Op::Exp2, {call.level}), size_in_floats(builder, call.texture)});
    call.ddx = builder.construct(step->type, {builder.extract(step, 0), builder.float32(0)});
    call.ddy = builder.construct(step->type, {builder.float32(0), builder.extract(step, 1)});
  } else if (is_layers && !call.ddx && (call.bias || call.offset)) {
    Value* scale = call.bias ? builder.apply(Op::Exp2, {call.bias}) : builder.float32(1);
    call.ddx = builder.apply(Op::Multiply, {builder.apply(Op::Ddx, {call.coords}), scale});
    call.ddy = builder.apply(Op::Multiply, {builder.apply(Op::Ddy, {call.coords}), scale});
  } else {
    return;
  }
  call.level = call.bias = nullptr;
  call.assign_to(builder.module, inst);
}

}  // namespace

void emulate_lookups(Module& module) {
  const Program& program = Program::of(module);
  for_each_texture_inst(module, [&](Builder& builder, Inst* inst) {
    if (has_compute(program.version) || (inst->op != Op::Gather && inst->op != Op::GatherCompare)) return;
    if (inst->operand(0)->type->shape.dimension == Dimension::Cube) {
      return program.refuse(inst->loc, "gathers from cube textures", with_compute(program.version));
    }
    inst->replace_with(gather_by_sampling(builder, inst));
  });
  for_each_texture_inst(module, [](Builder& builder, Inst* inst) {
    if (inst->op == Op::SampleCompare) compare_with_gradients(builder, inst);
  });
}

}  // namespace refract::glsl
