#include "ir/passes/leave_ssa.h"

#include "ir/builder.h"
#include "ir/jumps.h"

namespace refract::ir {
namespace {

/// Gives a variable, not yet in any block, to each value of a web that has a phi.
class Webs {
 public:
  explicit Webs(Module& module) : module_(module) {
    for_each_inst(module, [&](Inst* inst) {
      for_each_argument(inst, [&](Inst* phi, Use& argument) { unite(phi, argument.value); });
      // A copy is from another variable, even one of the same name.
      if (!inst->name || inst->op == Op::Let) return;
      for (const Use& use : inst->operands) unite(inst, use.value);
    });
    Map<const Inst*, Inst*> by_root(arena_);
    for_each_inst(module, [&](Inst* inst) {
      if (inst->op == Op::Phi && !by_root.contains(root_of(inst)))
        by_root[root_of(inst)] = make_variable(inst);
    });
    for_each_inst(module, [&](Inst* inst) {
      if (Inst* variable = by_root.get(root_of(inst))) variables_[inst] = variable;
    });
    // One jump cannot leave two values in one variable.
    Map<Pair<const Inst*, const Inst*>, Value*> passed(arena_);
    for_each_inst(module, [&](Inst* inst) {
      for_each_argument(inst, [&](Inst* phi, Use& argument) {
        Value*& earlier = passed[{inst, variable_of(phi)}];
        if (!earlier) earlier = argument.value;
        if (earlier != argument.value) variables_[phi] = make_variable(phi);
      });
    });
  }

  /// Null for a value that needs none.
  Inst* variable_of(const Value* value) const { return variables_.get(value); }

 private:
  /// Union-find, with path halving.
  const Inst* root_of(const Inst* inst) {
    while (const Inst* parent = parents_.get(inst)) {
      const Inst* grandparent = parents_.get(parent);
      inst = grandparent ? parents_[inst] = grandparent : parent;
    }
    return inst;
  }

  void unite(const Inst* user, const Value* value) {
    const Inst* source = value->as<Inst>();
    if (!source || source->name != user->name || source->type != user->type) return;
    if ((!user->name && source->op != Op::Phi) || !can_store_at_once(user) || !can_store_at_once(source))
      return;
    const Inst* first = root_of(user);
    const Inst* second = root_of(source);
    if (first != second) parents_[first] = second;
  }

  static bool can_store_at_once(const Inst* inst) {
    return !inst->is_min_precision && (inst->blocks.empty() || inst->next->op != Op::Phi);
  }

  Inst* make_variable(const Inst* phi) {
    Builder builder(module_);
    builder.loc = phi->loc;
    return builder.var(phi->type, phi->name);
  }

  Module& module_;
  Arena& arena_ = module_.arena;
  Map<const Inst*, const Inst*> parents_{arena_};
  Map<const Value*, Inst*> variables_{arena_};
};

/// For sets of terminators.
constexpr u32 bit(Op terminator) {
  return 1U << (static_cast<u32>(terminator) - static_cast<u32>(Op::Yield));
}
constexpr u32 kYields = bit(Op::Yield);
constexpr u32 kRepeats = kYields | bit(Op::Continue);
constexpr u32 kJumps = kRepeats | bit(Op::Break);

/// Walks the code in order, knowing which value each variable holds. So any webs would be correct: a jump
/// stores what its phis' variables lack, and a value that its variable has lost is used as it is.
class Rewriter {
 public:
  explicit Rewriter(Module& module) : module_(module), webs_(module) {}

  void run(const Function* function) {
    rewrite(function->body);
    for_each_inst(function->body, [&](Inst* inst) { tidy(inst); });
  }

 private:
  void rewrite(const Block* block) {
    is_open_[block] = true;
    for (Inst* inst : block->insts()) {
      for (Use& use : inst->operands.first(own_operand_count(inst))) use.set(read(use.value, inst));
      for_each_argument(inst, [&](Inst* phi, Use& argument) {
        if (held_.get(webs_.variable_of(phi)) != argument.value)
          write(webs_.variable_of(phi), argument.value, inst);
      });
      inst->op == Op::Loop ? rewrite_loop(inst) : rewrite_branches(inst);
      drop_arguments(inst);
      Inst* variable = webs_.variable_of(inst);
      if (variable)
        inst->op == Op::Phi ? hold(declare(variable, inst), inst) : write(variable, inst, inst->next);
    }
    is_open_[block] = false;
  }

  void rewrite_branches(const Inst* inst) {
    for (const Block* block : inst->blocks) rewrite_and_undo(block);
    forget_written(inst->blocks, inst->op == Op::If ? kYields : kYields | bit(Op::Break));
  }

  void rewrite_loop(const Inst* loop) {
    forget_written(loop->blocks, kRepeats);
    // A test stores for the phis after the loop even when it goes on.
    for (const Block* block : {loop->blocks[0], loop->blocks[2]}) {
      for_each_argument(block->last, [&](Inst* phi, Use& argument) {
        if (held_.get(webs_.variable_of(phi)) != argument.value) hold(webs_.variable_of(phi), nullptr);
      });
    }
    const u32 mark = changes_.size();
    rewrite(loop->blocks[0]);
    rewrite_and_undo(loop->blocks[1]);
    forget_written(loop->blocks.subspan(1, 1), kRepeats);
    rewrite(loop->blocks[2]);
    undo(mark);
    forget_written(loop->blocks, kJumps);
  }

  void rewrite_and_undo(const Block* block) {
    const u32 mark = changes_.size();
    rewrite(block);
    undo(mark);
  }

  void hold(const Inst* variable, Value* value) {
    changes_.push({variable, held_.get(variable)});
    held_[variable] = value;
  }

  void undo(u32 mark) {
    while (changes_.size() > mark) {
      const auto [variable, earlier] = changes_.pop();
      held_[variable] = earlier;
    }
  }

  /// Forgets what may be overwritten on the way to one of those terminators.
  void forget_written(std::span<Block*> blocks, u32 exits) {
    for (const Block* block : blocks) find_written(block, exits);
    while (!written_.empty()) hold(written_.pop(), nullptr);
  }

  /// Gives the terminators by which `block` may be left.
  u32 find_written(const Block* block, u32 wanted) {
    const u32 mark = written_.size();
    u32 exits = bit(block->last->op);
    for (const Inst* inst : block->insts()) {
      if (const Inst* variable = webs_.variable_of(inst)) written_.push(variable);
      for (const Block* nested : inst->blocks)
        exits |= find_written(nested, inst->op == Op::If ? wanted | kYields : kJumps) & ~kYields;
    }
    if ((exits & wanted) == 0) written_.truncate(mark);
    return exits;
  }

  Value* read(Value* value, Inst* user) {
    Inst* variable = webs_.variable_of(value);
    return variable && held_.get(variable) == value ? Builder(module_, user).load(variable) : value;
  }

  void write(Inst* variable, Value* value, Inst* before) {
    declare(variable, before);
    Builder builder(module_);
    builder.position = {before->block, before};
    builder.loc = value == before->previous ? value->loc : before->loc;
    builder.store(variable, read(value, before));
    hold(variable, value);
  }

  /// Keeps the variable in the innermost block that has all its uses so far.
  Inst* declare(Inst* variable, Inst* user) {
    if (!variable->block) user->block->insert(variable, user);
    while (!is_open_.get(variable->block)) {
      Inst* owner = variable->block->owner;
      variable->unlink();
      owner->block->insert(variable, owner);
    }
    return variable;
  }

  static void drop_arguments(Inst* inst) {
    const u32 count = own_operand_count(inst);
    for (Use& argument : inst->operands.subspan(count)) argument.set(nullptr);
    inst->operands = inst->operands.first(count);
  }

  /// Replaces a phi that is still used with a load, and writes assignments as an author would.
  void tidy(Inst* inst) {
    if (inst->op == Op::Phi) {
      if (!inst->is_used()) return inst->remove();
      has_use_.add(webs_.variable_of(inst));
      return inst->replace_with(Builder(module_, inst).load(webs_.variable_of(inst)));
    }
    Inst* variable = inst->operands.empty() ? nullptr : inst->operand(0)->as(Op::Var);
    if (!variable || variable->id < first_new_id_) return;
    const bool is_first = has_use_.add(variable);
    if (inst->op != Op::Store) return;
    Inst* value = inst->operand(1)->as<Inst>();
    if (webs_.variable_of(value) == variable && value->has_one_use()) {
      value->name = {};
      if (value->op == Op::Let) value->replace_with(value->operand(0));
    }
    if (!is_first || inst->block != variable->block) return;
    variable->unlink();
    inst->block->insert(variable, inst);
    variable->loc = inst->loc;
    module_.set_operands(variable, {inst->operand(1)});
    inst->remove();
  }

  Module& module_;
  Arena& arena_ = module_.arena;
  u32 first_new_id_ = module_.value_count();
  Webs webs_;
  Map<const Inst*, Value*> held_{arena_};  // Null where it is not known.
  Vec<Pair<const Inst*, Value*>> changes_{arena_};
  Vec<const Inst*> written_{arena_};
  Map<const Block*, bool> is_open_{arena_};
  Set<const Inst*> has_use_{arena_};
};

}  // namespace

void leave_ssa(Module& module) {
  if (!module.may_use(Op::Phi)) return;
  Rewriter rewriter(module);
  for (const Function* function : module.functions) rewriter.run(function);
  module.note_unused(Op::Phi);
}

}  // namespace refract::ir
