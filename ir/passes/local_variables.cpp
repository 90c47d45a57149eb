#include "ir/passes/local_variables.h"

namespace refract::ir {

bool is_plain_local(Value* pointer) {
  const Inst* variable = pointer->as(Op::Var);
  return variable && !variable->is_precise && !variable->is_min_precision;
}

bool is_fixed_access(const Inst* inst) {
  const Constant* index = inst->op == Op::Access ? inst->operand(1)->as<Constant>() : nullptr;
  return index && index->bits < inst->operand(0)->type->element->count;
}

Value* part_at(Builder& builder, Value* whole, Value* pointer) {
  const Inst* access = pointer->as(Op::Access);
  if (!access) return whole;
  return builder.extract(part_at(builder, whole, access->operand(0)),
                         static_cast<u32>(access->operand(1)->as<Constant>()->bits));
}

void remove_with_users(Inst* inst) {
  while (inst->is_used()) remove_with_users(inst->first_use->user);
  inst->remove();
}

}  // namespace refract::ir
