#include "ir/jumps.h"

namespace refract::ir {

Destinations destinations_of(Inst* jump) {
  if (jump->op == Op::Loop) return {jump, jump->blocks[0]->first};
  Inst* owner = jump->block->owner;
  if (jump->op == Op::Continue) {
    while (owner->op != Op::Loop) owner = owner->block->owner;
    return {owner, owner->blocks[2]->first};
  }
  while (jump->op == Op::Break && owner->op == Op::If) owner = owner->block->owner;
  if (jump->op == Op::Break || owner->op != Op::Loop) return {owner, owner->next};
  const u32 following = jump->block == owner->blocks[0] ? 1 : jump->block == owner->blocks[1] ? 2 : 0;
  return {owner, owner->blocks[following]->first, own_operand_count(jump) > 0 ? owner->next : nullptr};
}

u32 own_operand_count(const Inst* inst) {
  if (!is_jump(inst->op)) return inst->operand_count();
  const Inst* owner = inst->block->owner;
  if (inst->op != Op::Yield || !owner) return 0;
  if (owner->op != Op::Loop) return owner->type->is(TypeKind::Void) ? 0 : 1;
  // A latch has a test if it has more operands than the header has phis.
  const bool is_testing_latch =
      inst->block == owner->blocks[2] && inst->operand_count() > owner->operand_count();
  return inst->block == owner->blocks[0] || is_testing_latch ? 1 : 0;
}

void for_each_phi(Inst* first, Callback<void(Inst* phi)> visit) {
  for (Inst* inst : Chain(first)) {
    if (inst->op != Op::Phi) return;
    visit(inst);
  }
}

void for_each_argument(Inst* inst, Callback<void(Inst* phi, Use& argument)> visit) {
  u32 index = own_operand_count(inst);
  if (index == inst->operand_count()) return;
  const Destinations destinations = destinations_of(inst);
  for (Inst* first : {destinations.usual, destinations.if_false})
    for_each_phi(first, [&](Inst* phi) { visit(phi, inst->operands[index++]); });
}

Arguments::Arguments(Module& module) : lists_(module.arena) {
  if (!module.may_use(Op::Phi)) return;
  for_each_inst(module, [&](Inst* inst) {
    for_each_argument(inst, [&](Inst* phi, Use& argument) {
      Vec<Use*>*& list = lists_[phi];
      if (!list) list = module.arena.make<Vec<Use*>>(module.arena);
      list->push(&argument);
    });
  });
}

List<Use*> Arguments::of(const Inst* phi) const {
  const Vec<Use*>* list = lists_.get(phi);
  return list ? list->list() : List<Use*>();
}

}  // namespace refract::ir
