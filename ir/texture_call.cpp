#include "ir/texture_call.h"

namespace refract::ir {
namespace {

// An instruction's immediate has a bit for each of these that is among its operands, and then the component.
constexpr Value* TextureCall::* kFields[] = {
    &TextureCall::texture, &TextureCall::sampler, &TextureCall::coords,    &TextureCall::layer,
    &TextureCall::compare, &TextureCall::level,   &TextureCall::bias,      &TextureCall::ddx,
    &TextureCall::ddy,     &TextureCall::offset,  &TextureCall::min_level, &TextureCall::sample,
    &TextureCall::texel,
};
static_assert(std::size(kFields) == std::size(TextureCall::kOperandNames));

}  // namespace

TextureCall TextureCall::of(const Inst* inst) {
  TextureCall call;
  u32 next = 0;
  const u32 present = inst->immediate | 1;  // The texture is never missing.
  for (u32 i = 0; i < std::size(kFields); ++i) {
    if (present >> i & 1) call.*kFields[i] = inst->operand(next++);
  }
  call.component = inst->immediate >> kComponentShift;
  return call;
}

Inst* TextureCall::add(Builder& builder, Op op, const Type* result) const {
  Inst* inst = builder.add(op, result, {});
  assign_to(builder.module, inst);
  return inst;
}

void TextureCall::assign_to(Module& module, Inst* inst) const {
  Value* operands[std::size(kFields)];
  size_t count = 0;
  inst->immediate = component << kComponentShift;
  for (u32 i = 0; i < std::size(kFields); ++i) {
    if (!(this->*kFields[i])) continue;
    operands[count++] = this->*kFields[i];
    inst->immediate |= 1U << i;
  }
  module.set_operands(inst, List<Value*>(operands, count));
}

}  // namespace refract::ir
