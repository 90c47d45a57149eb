#include "ir/passes/cut_long_chains.h"

#include "ir/builder.h"

namespace refract::ir {

namespace {

constexpr u32 kLinksPerChain = 24;

/// The `if` that ends an else block, if that block does nothing else with control.
Inst* next_link(const Inst* branch) {
  const Inst* end = branch->blocks[1]->last;
  Inst* link = end->previous;
  if (!link || link->op != Op::If || link->type != branch->type) return nullptr;
  const bool passes_on = end->op == Op::Yield && (end->operands.empty() || end->operand(0) == link);
  return passes_on || (end->op == Op::Unreachable && link->type->is(TypeKind::Void)) ? link : nullptr;
}

/// Whether something before the link in its block is used inside the link's else block.
bool shares_values(const Inst* link) {
  for (const Inst* inst = link->previous; inst; inst = inst->previous) {
    for (const Use* use : inst->uses()) {
      const Block* block = use->user->block;
      while (block != link->block && block->owner != link) block = block->owner->block;
      if (block == link->blocks[1]) return true;
    }
  }
  return false;
}

/// The link whose else block can follow the chain instead, if the chain is long; or null.
Inst* find_cut(Inst* head) {
  Inst* link = head;
  for (u32 count = 0; count < kLinksPerChain; ++count) {
    link = next_link(link);
    if (!link || shares_values(link)) return nullptr;
  }
  return next_link(link) ? link : nullptr;
}

void cut_chain(Module& module, Inst* head, const Inst* last) {
  Builder builder(module, head);
  Inst* is_unmatched =
      builder.var(module.types.boolean(), module.name("is_unmatched"), builder.boolean(false));
  const bool has_value = !head->type->is(TypeKind::Void);
  builder.move_after(head);
  Inst* rest = builder.add_if(builder.load(is_unmatched), head->type);
  head->replace_uses_with(rest);
  move_insts(last->blocks[1]->first, rest->blocks[0], nullptr);
  builder.fill(rest->blocks[1], [&] { return head; });
  builder.fill(last->blocks[1], [&]() -> Value* {
    builder.store(is_unmatched, builder.boolean(true));
    return has_value ? module.zero(head->type) : nullptr;
  });
  for (const Inst* link = last; link != head; link = link->block->owner) link->block->last->op = Op::Yield;
}

void cut_chains(Module& module, const Block* block) {
  // What a cut puts after `inst` is visited next.
  for (Inst* inst = block->first; inst; inst = inst->next) {
    if (const Inst* last = inst->op == Op::If ? find_cut(inst) : nullptr) cut_chain(module, inst, last);
    for (const Block* nested : inst->blocks) cut_chains(module, nested);
  }
}

}  // namespace

void cut_long_chains(Module& module) {
  if (!module.may_use(Op::If)) return;
  for (const Function* function : module.functions) cut_chains(module, function->body);
}

}  // namespace refract::ir
