#include "backends/glsl/legalize_arithmetic.h"

#include "backends/glsl/program.h"
#include "ir/helper_functions.h"
#include "ir/range.h"

namespace refract::glsl {
namespace {

using namespace ir;

Value* truncated_remainder(Builder& builder, List<Value*> in) {
  Value* quotient = builder.apply(Op::Divide, in);
  if (is_float(quotient->type->scalar)) quotient = builder.apply(Op::Trunc, {quotient});
  return builder.apply(Op::Subtract, {in[0], builder.apply(Op::Multiply, {in[1], quotient})});
}

Value* select_each(Builder& builder, List<Value*> in) {
  return builder.construct_each(in[0]->type, [&](u32 i) {
    Value* if_false = builder.extract(in[0], i);
    Value* if_true = builder.extract(in[1], i);
    return builder.select(builder.extract(in[2], i), if_true, if_false);
  });
}

/// GLSL need not keep a NaN. Mesa's `atan` does not, because it is built on `min` and `max`.
Value* atan_or_nan(Builder& builder, List<Value*> in) {
  Value* angle = builder.apply(Op::Atan, in);
  return builder.select(builder.apply(Op::IsNan, in), in[0], angle);
}

Value* sum(Builder& builder, Value* vector) {
  Value* total = builder.extract(vector, 0);
  for (u32 i = 1; i < vector->type->count; ++i)
    total = builder.apply(Op::Add, {total, builder.extract(vector, i)});
  return total;
}

/// Null keeps the instruction.
Value* rewrite(Builder& builder, HelperFunctions& helpers, Version version, const Inst* inst) {
  const Type* type = inst->type;
  const auto operand = [&](u32 i) { return inst->operand(i); };
  switch (inst->op) {
    case Op::Remainder:
      if (is_integer(type->scalar) && range_of(operand(0)).low >= 0 && range_of(operand(1)).low >= 0)
        return nullptr;
      return helpers.call(builder, "fmod", {"a", "b"}, {operand(0), operand(1)}, type, &truncated_remainder);
    case Op::Select:
      if (operand(0)->type->count == 1 || is_float(type->scalar) || has_compute(version)) return nullptr;
      return helpers.call(builder, "mix", {"if_false", "if_true", "condition"},
                          {operand(2), operand(1), operand(0)}, type, &select_each);
    case Op::Atan:
      if (!range_of(operand(0)).may_be_nan) return nullptr;
      return helpers.call(builder, "atan", {"x"}, {operand(0)}, type, &atan_or_nan);
    case Op::Fma:
      return builder.apply(Op::Add, {builder.apply(Op::Multiply, {operand(0), operand(1)}), operand(2)});
    case Op::Abs: return is_unsigned(type->scalar) ? operand(0) : nullptr;
    case Op::Dot:
      return is_float(type->scalar) ? nullptr
                                    : sum(builder, builder.apply(Op::Multiply, {operand(0), operand(1)}));
    case Op::And:
    case Op::Or: {
      if (type->scalar != Scalar::Bool || type->count == 1) return nullptr;
      const auto as_bits = [&](u32 i) { return builder.convert(operand(i), Scalar::U32); };
      return builder.convert(builder.apply(inst->op, {as_bits(0), as_bits(1)}), Scalar::Bool);
    }
    default: return nullptr;
  }
}

}  // namespace

void legalize_arithmetic(Module& module) {
  HelperFunctions helpers(module);
  for_each_inst(module, [&](Inst* inst) {
    Builder builder(module, inst);
    if (Value* replacement = rewrite(builder, helpers, Program::of(module).version, inst))
      inst->replace_with(replacement);
  });
}

}  // namespace refract::glsl
