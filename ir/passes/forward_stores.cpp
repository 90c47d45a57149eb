#include "ir/passes/forward_stores.h"

#include "ir/fold.h"
#include "ir/passes/local_variables.h"

namespace refract::ir {
namespace {

/// Calls `visit` with each local that `inst` itself may change.
void for_each_written(const Inst* inst, Callback<void(Inst*)> visit) {
  if ((inst->effects() & kWrites) == 0) return;
  for (const Use& use : inst->operands) {
    if (Inst* variable = root_of(use.value)->as(Op::Var)) visit(variable);
  }
}

class Forwarder {
 public:
  explicit Forwarder(Module& module)
      : module_(module), known_(module.arena), unread_(module.arena), changes_(module.arena) {}

  /// What is learnt inside a block is forgotten at its end.
  void forward(Block* block) {
    const u32 mark = changes_.size();
    for (Inst* inst : block->insts()) inst->blocks.empty() ? visit(inst) : visit_construct(inst);
    while (changes_.size() > mark) {
      const Change change = changes_.pop();
      known_[change.variable] = change.before;
    }
    ++stretch_;
  }

 private:
  struct Change {
    const Value* variable;
    Value* before;
  };

  /// A store that nothing has read, and the stretch of straight code that it is in.
  struct Unread {
    Inst* store;
    u32 stretch;
  };

  void learn(const Value* variable, Value* value) {
    changes_.push({variable, known_.get(variable)});
    known_[variable] = value;
  }

  void forget_written(const Inst* inst) {
    for_each_written(inst, [&](Inst* variable) { learn(variable, nullptr); });
  }

  void forget_written_within(const Inst* construct) {
    for (Block* block : construct->blocks) for_each_inst(block, [&](Inst* inst) { forget_written(inst); });
  }

  void visit_construct(const Inst* construct) {
    ++stretch_;
    if (construct->op == Op::Loop) forget_written_within(construct);
    for (Block* block : construct->blocks) forward(block);
    if (construct->op != Op::Loop) forget_written_within(construct);
  }

  /// Null if it is not known, or is at an index that is not.
  Value* known_at(Builder& builder, Value* pointer) {
    const Inst* access = pointer->as(Op::Access);
    if (!access) return known_.get(pointer);
    const Constant* index = access->operand(1)->as<Constant>();
    Value* whole = index ? known_at(builder, access->operand(0)) : nullptr;
    return whole && index->bits < whole->type->count ? builder.extract(whole, static_cast<u32>(index->bits))
                                                     : nullptr;
  }

  void visit(Inst* inst) {
    Builder builder(module_, inst);
    Value* known = inst->op == Op::Load ? known_at(builder, inst->operand(0)) : refold(inst, builder);
    if (known) return inst->replace_with(known);

    if (inst->op == Op::Store && is_plain_local(inst->operand(0))) {
      Unread& last = unread_[inst->operand(0)];
      if (last.store && last.stretch == stretch_) last.store->remove();
      last = {inst, stretch_};
      return learn(inst->operand(0), inst->operand(1));
    }
    for (const Use& use : inst->operands) {
      if (Unread* last = unread_.find(root_of(use.value))) last->store = nullptr;
    }
    forget_written(inst);
    if (is_plain_local(inst) && inst->operand_count() > 0) learn(inst, inst->operand(0));
    if (inst->op == Op::Load && is_plain_local(inst->operand(0))) learn(inst->operand(0), inst);
  }

  Module& module_;
  Map<const Value*, Value*> known_;
  Map<const Value*, Unread> unread_;
  Vec<Change> changes_;
  u32 stretch_ = 0;
};

}  // namespace

void forward_stores(Module& module) {
  Forwarder forwarder(module);
  for (Function* function : module.functions) forwarder.forward(function->body);
}

}  // namespace refract::ir
