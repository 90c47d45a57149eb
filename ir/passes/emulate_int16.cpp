#include "ir/passes/emulate_int16.h"

#include "ir/passes/emulate_numbers.h"

namespace refract::ir {
namespace {

constexpr u32 kNarrow = bit_of(Scalar::I16) | bit_of(Scalar::U16);

bool is_narrow(const Type* type) { return (type->scalars & kNarrow) != 0; }
Scalar widened(Scalar scalar) { return is_signed(scalar) ? Scalar::I32 : Scalar::U32; }

Value* widen(Builder& builder, Value* value) {
  return is_narrow(value->type) ? builder.convert(value, widened(value->type->scalar)) : value;
}

Value* low_half(Builder& builder, Value* value) {
  return builder.apply(Op::And, {builder.convert(value, Scalar::U32), builder.uint32(0xFFFF)});
}

/// The low 16 bits of a 32-bit integer, in a form that stays right once the last conversion is gone.
Value* wrap(Builder& builder, Value* value, Scalar scalar) {
  if (scalar == Scalar::U16) return builder.convert(low_half(builder, value), scalar);
  Value* high = builder.apply(Op::ShiftLeft, {builder.convert(value, Scalar::I32), builder.uint32(16)});
  return builder.convert(builder.apply(Op::ShiftRight, {high, builder.uint32(16)}), scalar);
}

Value* convert(Builder& builder, Value* value, Scalar to) {
  Value* wide = builder.convert(widen(builder, value), widened(to));
  return is_float(value->type->scalar) ? builder.convert(clamp_to_range(builder, wide, to), to)
                                       : wrap(builder, wide, to);
}

/// Each 16 bits of `value`, at the bottom of a u32 whose top is arbitrary.
Value* split_halves(Builder& builder, Value* value) {
  const Type* type = value->type;
  if (type->scalar == Scalar::F16) return builder.apply(Op::F32ToF16, {builder.convert(value, Scalar::F32)});
  if (is_narrow(type)) return builder.convert(value, Scalar::U32);
  const u32 word_count = size_of(type->scalar) * type->count / 4;
  Value* words = builder.bitcast(value, builder.types.vector(Scalar::U32, word_count));
  return builder.construct_each(builder.types.vector(Scalar::U32, 2 * word_count), [&](u32 i) {
    return builder.apply(Op::ShiftRight, {builder.extract(words, i / 2), builder.uint32(i % 2 * 16)});
  });
}

Value* bitcast(Builder& builder, Value* value, const Type* type) {
  Value* halves = split_halves(builder, value);
  if (is_narrow(type)) return wrap(builder, halves, type->scalar);
  if (type->scalar == Scalar::F16) return builder.convert(builder.apply(Op::F16ToF32, {halves}), Scalar::F16);
  Value* words =
      builder.construct_each(builder.types.vector(Scalar::U32, halves->type->count / 2), [&](u32 i) {
        Value* high = builder.apply(Op::ShiftLeft, {builder.extract(halves, 2 * i + 1), builder.uint32(16)});
        return builder.apply(Op::Or, {low_half(builder, builder.extract(halves, 2 * i)), high});
      });
  return builder.bitcast(words, type);
}

/// Null for an operation that gives the same on extended operands, as comparisons do.
Value* rewrite(Builder& builder, Inst* inst) {
  if (only_moves(inst->op)) return nullptr;
  const Op op = inst->op;
  const Scalar scalar = inst->type->scalar;
  const auto operand = [&](u32 i) { return widen(builder, inst->operand(i)); };
  switch (op) {
    case Op::Convert:
      if (!is_narrow(inst->type) || inst->operand(0)->type->has(Scalar::Bool)) return nullptr;
      return convert(builder, inst->operand(0), scalar);
    case Op::Bitcast: return bitcast(builder, inst->operand(0), inst->type);
    case Op::Negate:
    case Op::Not:
    case Op::Abs: return wrap(builder, builder.apply(op, {operand(0)}), scalar);
    case Op::Add:
    case Op::Subtract:
    case Op::Multiply:
    case Op::Divide:
    case Op::Remainder:
    case Op::Dot: return wrap(builder, builder.apply(op, {operand(0), operand(1)}), scalar);
    case Op::ShiftLeft:
    case Op::ShiftRight: {
      Value* shifted =
          builder.apply(op, {operand(0), builder.apply(Op::And, {operand(1), builder.uint32(15)})});
      return op == Op::ShiftLeft ? wrap(builder, shifted, scalar) : builder.convert(shifted, scalar);
    }
    case Op::CountBits: return builder.apply(op, {low_half(builder, operand(0))});
    case Op::ReverseBits:
      return builder.convert(
          builder.apply(Op::ShiftRight, {builder.apply(op, {operand(0)}), builder.uint32(16)}), scalar);
    default: return nullptr;
  }
}

}  // namespace

void emulate_int16(Module& module) {
  if (!module.types.uses(Scalar::I16) && !module.types.uses(Scalar::U16)) return;
  rewrite_operations(module, kNarrow, &rewrite);
  replace_scalars(
      module, kNarrow, [&](Scalar scalar) { return module.types.scalar(widened(scalar)); },
      [&](Constant* constant, const Type* type) { return module.integer(type, constant->integer()); });
}

}  // namespace refract::ir
