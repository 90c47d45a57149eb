#include "backends/glsl/emulate_half.h"

#include "ir/builder.h"
#include "ir/library/glsl_half.hlsl.h"
#include "ir/retype.h"

namespace refract::glsl {
namespace {

using namespace ir;

bool is_half(const Type* type) { return type->is_numeric() && type->scalar == Scalar::F16; }

/// Whether halves as operands always give a half, even when it is computed in f32.
bool is_exact(Inst* inst) {
  switch (inst->op) {
    case Op::Convert: return inst->operand(0)->as(Op::F16ToF32) || inst->operand(0)->type->has(Scalar::Bool);
    case Op::Load: {
      const Global* global = root_of(inst->operand(0))->as<Global>();
      return !global || (global->space != Space::Input && global->space != Space::Uniform);
    }
    case Op::Transpose:
    case Op::Step:
    case Op::Call:
    case Op::If:
    case Op::Switch: return true;
    default: return inst->op <= Op::Negate || (inst->op >= Op::Abs && inst->op <= Op::Trunc);
  }
}

Value* rounded(Builder& builder, Value* wide) {
  if (wide->type->is(TypeKind::Matrix)) {
    return builder.construct_each(wide->type,
                                  [&](u32 row) { return rounded(builder, builder.extract(wide, row)); });
  }
  return call_library(builder, kGlslHalfLibrary, "round_to_half", {wide});
}

void round_result(Module& module, Inst* inst) {
  Builder builder(module);
  builder.move_after(inst);
  Inst* stand_in = builder.let(module.zero(inst->type), inst->name);
  inst->name = {};
  inst->replace_uses_with(stand_in);
  stand_in->replace_with(builder.convert(rounded(builder, builder.convert(inst, Scalar::F32)), Scalar::F16));
}

/// Goes through 16-bit integers, so that no half's bits are seen.
void rewrite_bitcast(Module& module, Inst* cast) {
  Builder builder(module, cast);
  Value* value = cast->operand(0);
  if (is_half(value->type)) {
    value = builder.convert(builder.apply(Op::F32ToF16, {builder.convert(value, Scalar::F32)}), Scalar::U16);
  }
  if (is_half(cast->type)) {
    Value* bits = builder.convert(builder.bitcast(value, module.types.with_scalar(cast->type, Scalar::U16)),
                                  Scalar::U32);
    value = builder.convert(builder.apply(Op::F16ToF32, {bits}), Scalar::F16);
  }
  cast->replace_with(builder.bitcast(value, cast->type));
}

}  // namespace

void emulate_half(Module& module) {
  if (!module.types.uses(Scalar::F16)) return;
  for_each_inst(module, [&](Inst* inst) {
    if (inst->op == Op::Bitcast) {
      if (is_half(inst->type) || is_half(inst->operand(0)->type)) rewrite_bitcast(module, inst);
    } else if (is_half(inst->type) && !is_exact(inst)) {
      round_result(module, inst);
    }
  });
  const auto widen_type = [&](const Type* type) {
    return type == module.types.scalar(Scalar::F16) ? module.types.float32() : nullptr;
  };
  TypeMap types(module, widen_type);
  retype(module, types, [&](Constant* half, const Type* type) {
    return type->is(TypeKind::Scalar) ? module.real(type, half->real()) : nullptr;
  });
}

}  // namespace refract::glsl
