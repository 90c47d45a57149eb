#include "ir/passes/remove_dead_code.h"

#include "ir/jumps.h"
#include "ir/linkage.h"
#include "ir/passes/local_variables.h"

namespace refract::ir {
namespace {

bool is_read(const Value* pointer) {
  for (const Use* use : pointer->uses()) {
    if (use->user->op == Op::Access ? is_read(use->user) : !is_store(use->user)) return true;
  }
  return false;
}

/// Marks what is needed, from the effects back, and sweeps the rest; so a cycle that feeds only itself goes
/// too.
class Liveness {
 public:
  explicit Liveness(Module& module)
      : module_(module),
        arguments_(module),
        is_live_(module.arena.array<bool>(module.value_count())),
        pending_(module.arena) {
    for (const Global* global : module.globals) {
      is_live_[global->id] = global->space != Space::Private || global->linkage || is_read(global);
      if (!is_live_[global->id]) revisit_users(global);
    }
  }

  /// Its callees come first.
  void sweep(Function* function) {
    if (function->is_simplified) return;
    const bool had_effect = function->has_effect;
    // The body of a function that the host owns is only a stand-in.
    function->has_effect = function->linkage && function->linkage->kind != Linkage::kExport;
    for_each_inst(function->body, [&](Inst* inst) {
      const bool is_seen_outside = has_effect(inst);
      function->has_effect |= is_seen_outside;
      const bool jumps = is_terminator(inst->op) && inst->op != Op::Yield;
      if (is_seen_outside || jumps || inst->op == Op::Loop) mark(inst);
    });
    while (!pending_.empty()) mark_needs(pending_.pop());
    if (module_.may_use(Op::Phi)) drop_dead_arguments(function);
    Vec<Function*> callees(module_.arena);
    for_each_inst(function->body, [&](Inst* inst) {
      if (!is_live_[inst->id]) return inst->remove();
      if (inst->op == Op::Call) callees.push(inst->callee());
    });
    function->callees = callees.list();
    if (function->has_effect != had_effect) revisit_users(function);
  }

 private:
  static void revisit_users(const Value* value) {
    for (const Use* use : value->uses()) {
      if (use->user->block) use->user->function()->is_simplified = false;
    }
  }

  bool has_effect(Inst* inst) const {
    if (inst->op == Op::Call) return inst->callee()->has_effect;
    if (inst->op == Op::Native && inst->type->is(TypeKind::Void)) return true;
    if (!is_store(inst)) return (inst->effects() & kWrites) != 0;
    Value* root = root_of(inst->operand(0));
    return root->as<Global>() ? is_live_[root->id] : !root->as(Op::Var);
  }

  void mark(Inst* inst) {
    if (!inst || is_live_[inst->id]) return;
    is_live_[inst->id] = true;
    pending_.push(inst);
  }

  void mark_needs(const Inst* inst) {
    mark(inst->block->owner);
    for (const Use& use : inst->operands.first(own_operand_count(inst))) mark(use.value->as<Inst>());
    if (inst->op == Op::Phi) mark_arguments(inst);
    for (const Block* block : inst->blocks) mark(block->last);
    if (inst->op == Op::Var) mark_stores(inst);
  }

  void mark_stores(const Inst* pointer) {
    for (const Use* use : pointer->uses()) {
      if (use->user->op == Op::Access) mark_stores(use->user);
      if (is_store(use->user)) mark(use->user);
    }
  }

  void mark_arguments(const Inst* phi) {
    for (const Use* argument : arguments_.of(phi)) {
      mark(argument->user);
      mark(argument->value->as<Inst>());
    }
  }

  /// Reads every jump before it changes any, since a latch's operands are told apart by its loop's.
  void drop_dead_arguments(const Function* function) {
    Vec<Pair<Inst*, List<Value*>>> jumps(module_.arena);
    for_each_inst(function->body, [&](Inst* inst) {
      if (!is_jump(inst->op)) return;
      Vec<Value*> kept(module_.arena);
      if (own_operand_count(inst) > 0) kept.push(inst->operand(0));
      for_each_argument(inst, [&](Inst* phi, Use& argument) {
        if (is_live_[phi->id]) kept.push(argument.value);
      });
      if (kept.size() < inst->operand_count()) jumps.push({inst, kept.list()});
    });
    for (const auto& [jump, operands] : jumps) module_.set_operands(jump, operands);
  }

  Module& module_;
  Arguments arguments_;
  std::span<bool> is_live_;
  Vec<Inst*> pending_;
};

}  // namespace

void remove_unreached_functions(Module& module) {
  const List<Function*> reached =
      module.entries.empty() ? callees_first(module, module.functions.list()) : callees_first(module);
  if (reached.count() < module.functions.size()) {
    Set<const Function*> is_reached(module.arena);
    for (const Function* function : reached) is_reached.add(function);
    for (const Function* function : module.functions) {
      while (!is_reached.contains(function) && function->body->last) function->body->last->remove();
    }
  }
  module.functions = Vec<Function*>(module.arena, reached);
}

void remove_dead_code(Module& module) {
  bool has_edits = false;
  for (const Function* function : module.functions) has_edits |= !function->is_simplified;
  if (has_edits) remove_unreached_functions(module);
  Liveness liveness(module);
  bool has_orphans = false;
  for (Function* function : module.functions) liveness.sweep(function);
  for (const Function* function : module.functions) has_orphans |= !function->entry && !function->is_used();
  if (has_orphans) remove_unreached_functions(module);
  module.globals.remove_if([](const Global* global) {
    const Space space = global->space;
    return !global->is_used() &&
           (space == Space::Private || space == Space::Workgroup || space == Space::Override);
  });
}

}  // namespace refract::ir
