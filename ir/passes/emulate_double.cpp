#include "ir/passes/emulate_double.h"

#include "ir/library/double.hlsl.h"
#include "ir/passes/emulate_numbers.h"

namespace refract::ir {
namespace {

constexpr u32 kDouble = bit_of(Scalar::F64);

/// The operations that Direct3D has for doubles. For the rest, DXC narrows to float.
bool is_done_in_double(Op op) {
  return (op >= Op::Negate && op <= Op::GreaterEqual) || (op >= Op::Abs && op <= Op::Saturate) ||
         op == Op::Fma || op == Op::IsNan || op == Op::IsInf;
}

Value* call(Builder& builder, string_view operation, List<Value*> arguments) {
  Value* bits[3];
  for (u32 i = 0; i < arguments.count(); ++i) {
    bits[i] =
        arguments[i]->type->has(Scalar::F64) ? builder.bitcast(arguments[i], Scalar::U64) : arguments[i];
  }
  return call_library(builder, kDoubleLibrary, format(builder.module.arena, "f64_{}", operation),
                      List<Value*>(bits, arguments.size()));
}

Value* apply(Builder& builder, Op op, List<Value*> operands) {
  if (op == Op::Greater) return apply(builder, Op::Less, {operands[1], operands[0]});
  if (op == Op::GreaterEqual) return apply(builder, Op::LessEqual, {operands[1], operands[0]});
  if (op == Op::NotEqual) return builder.apply(Op::Not, {apply(builder, Op::Equal, operands)});
  Value* result = call(builder, info(op).text, operands);
  return result->type->has(Scalar::Bool) ? result : builder.bitcast(result, Scalar::F64);
}

Value* convert_to_double(Builder& builder, Value* value) {
  const Scalar from = value->type->scalar;
  Value* bits = is_float(from)    ? call(builder, "from_f32", {builder.convert(value, Scalar::F32)})
                : is_signed(from) ? call(builder, "from_i64", {builder.convert(value, Scalar::I64)})
                                  : call(builder, "from_u64", {builder.convert(value, Scalar::U64)});
  return builder.bitcast(bits, Scalar::F64);
}

Value* convert(Builder& builder, Value* value, Scalar to) {
  if (to == Scalar::F64) return convert_to_double(builder, value);
  if (to == Scalar::Bool) return apply(builder, Op::NotEqual, {value, builder.module.zero(value->type)});
  if (is_float(to))
    return builder.convert(call(builder, to == Scalar::F32 ? "to_f32" : "to_f16", {value}), to);
  Value* wide = call(builder, is_signed(to) ? "to_i64" : "to_u64", {value});
  return size_of(to) == 8 ? wide : builder.convert(clamp_to_range(builder, wide, to), to);
}

Value* convert_each(Builder& builder, Value* value, Scalar to) {
  return builder.construct_each(builder.types.with_scalar(value->type, to),
                                [&](u32 i) { return convert(builder, builder.extract(value, i), to); });
}

Value* compute_in_float(Builder& builder, const Inst* inst) {
  Vec<Value*> operands(builder.module.arena);
  for (const Use& use : inst->operands) {
    operands.push(use.value->type->has(Scalar::F64) ? convert_each(builder, use.value, Scalar::F32)
                                                    : use.value);
  }
  Value* result = builder.emit(inst->op, builder.types.with_scalar(inst->type, Scalar::F32), operands.list());
  return convert_each(builder, result, Scalar::F64);
}

Value* rewrite(Builder& builder, Inst* inst) {
  const Op op = inst->op;
  if (only_moves(op) || op == Op::Bitcast || is_atomic(op)) return nullptr;
  if (op == Op::Convert) return convert_each(builder, inst->operand(0), inst->type->scalar);
  if (op == Op::Dot)
    return expand_dot(builder, inst,
                      [&](Op step, List<Value*> operands) { return apply(builder, step, operands); });
  if (!is_done_in_double(op)) return compute_in_float(builder, inst);
  return by_component(builder, inst, [&](List<Value*> operands) { return apply(builder, op, operands); });
}

}  // namespace

void emulate_double(Module& module) {
  if (!module.types.uses(Scalar::F64) || !check_interface(module, kDouble)) return;
  rewrite_operations(module, kDouble, &rewrite);
  replace_scalars(
      module, kDouble, [&](Scalar) { return module.types.scalar(Scalar::U64); },
      [&](Constant* constant, const Type* type) { return module.from_bits(type, constant->bits); });
}

}  // namespace refract::ir
