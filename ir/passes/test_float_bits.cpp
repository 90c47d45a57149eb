#include "ir/passes/test_float_bits.h"

#include "ir/helper_functions.h"

namespace refract::ir {
namespace {

constexpr u32 kMagnitudeBits = 0x7FFFFFFF;
constexpr u32 kInfinityBits = 0x7F800000;

/// `x != x` is the other way to spell `isnan(x)`.
bool compares_float_with_itself(const Inst* inst) {
  if (inst->op != Op::Equal && inst->op != Op::NotEqual) return false;
  if (!is_float(inst->operand(0)->type->scalar)) return false;
  const Inst* first = inst->operand(0)->as(Op::Load);
  const Inst* second = inst->operand(1)->as(Op::Load);
  if (first && second && first->next == second) return first->operand(0) == second->operand(0);
  return inst->operand(0) == inst->operand(1);
}

}  // namespace

void test_float_bits(Module& module) {
  HelperFunctions helpers(module);
  for_each_inst(module, [&](Inst* inst) {
    if (inst->op != Op::IsNan && inst->op != Op::IsInf && !compares_float_with_itself(inst)) return;
    const bool seeks_infinity = inst->op == Op::IsInf;
    const auto body = [&](Builder& inner, List<Value*> parameters) {
      Value* bits = inner.bitcast(parameters[0], Scalar::U32);
      Value* magnitude = inner.apply(Op::And, {bits, inner.uint32(kMagnitudeBits)});
      return inner.apply(seeks_infinity ? Op::Equal : Op::Greater, {magnitude, inner.uint32(kInfinityBits)});
    };
    Builder builder(module, inst);
    Value* found = helpers.call(builder, seeks_infinity ? "is_inf" : "is_nan", {"x"},
                                {builder.convert(inst->operand(0), Scalar::F32)}, inst->type, body);
    inst->replace_with(inst->op == Op::Equal ? builder.apply(Op::Not, {found}) : found);
  });
}

}  // namespace refract::ir
