#include "ir/passes/truncate_to_half.h"

#include "ir/library/half_bits.hlsl.h"

namespace refract::ir {

Value* half_bits(Builder& builder, Value* floats) {
  return call_library(builder, kHalfBitsLibrary, "half_bits", {builder.bitcast(floats, Scalar::U32)});
}

void truncate_to_half(Module& module) {
  if (!module.may_use(Op::F32ToF16)) return;
  // The library adds functions to the module, so the conversions are found first.
  Vec<Inst*> inexact(module.arena);
  for_each_inst(module, [&](Inst* inst) {
    if (inst->op != Op::F32ToF16) return;
    const Inst* widening = inst->operand(0)->as(Op::Convert);
    if (!widening || widening->operand(0)->type->scalar != Scalar::F16) inexact.push(inst);
  });
  for (Inst* inst : inexact) {
    Builder builder(module, inst);
    inst->replace_with(half_bits(builder, inst->operand(0)));
  }
}

}  // namespace refract::ir
