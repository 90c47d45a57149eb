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
    unmarked_.clear();
    calls_.clear();
    mark_from_effects(function->body);
    if (module_.may_use(Op::Phi)) drop_dead_arguments(function);
    while (!unmarked_.empty()) {
      if (Inst* inst = unmarked_.pop(); !is_live_[inst->id] && inst->block) inst->remove();
    }
    Vec<Function*> callees(module_.arena);
    while (!calls_.empty()) {
      if (const Inst* call = calls_.pop(); call->block) callees.push(call->callee());
    }
    function->callees = callees.list();
    if (function->has_effect != had_effect) revisit_users(function);
  }

 private:
  static void revisit_users(const Value* value) {
    for (const Use* use : value->uses()) {
      if (use->user->block) use->user->function()->is_simplified = false;
    }
  }

  /// Goes backwards, so that most instructions are marked before they are met, and each is fetched once.
  void mark_from_effects(const Block* block) {
    for (Inst* inst = block->last; inst; inst = inst->previous) {
      for (size_t i = inst->blocks.size(); i-- > 0;) mark_from_effects(inst->blocks[i]);
      if (inst->op == Op::Call) calls_.push(inst);
      if (is_root(inst)) is_live_[inst->id] = true;
      is_met_[inst->id] = true;
      if (!is_live_[inst->id]) {
        unmarked_.push(inst);
        continue;
      }
      for (mark_needs(inst); !pending_.empty();) mark_needs(pending_.pop());
    }
  }

  bool is_root(Inst* inst) {
    bool has_effect = false;
    if (is_store(inst)) {
      Value* root = root_of(inst->operand(0));
      if (root->as(Op::Var)) {
        has_unmarked_stores_[root->id] |= !is_live_[root->id];
        return is_live_[root->id];
      }
      has_effect = !root->as<Global>() || is_live_[root->id];
    } else {
      has_effect = inst->op == Op::Call ? inst->callee()->has_effect
                                        : (inst->op == Op::Native && inst->type->is(TypeKind::Void)) ||
                                              (inst->effects() & kWrites) != 0;
    }
    inst->function()->has_effect |= has_effect;
    return has_effect || inst->op == Op::Loop || (is_terminator(inst->op) && inst->op != Op::Yield);
  }

  /// What the walk has yet to meet, it will deal with then.
  void mark(Inst* inst) {
    if (!inst || is_live_[inst->id]) return;
    is_live_[inst->id] = true;
    if (is_met_[inst->id]) pending_.push(inst);
  }

  void mark_needs(const Inst* inst) {
    mark(inst->block->owner);
    for (const Use& use : inst->operands.first(own_operand_count(inst))) mark(use.value->as<Inst>());
    if (inst->op == Op::Phi) mark_arguments(inst);
    for (const Block* block : inst->blocks) mark(block->last);
    if (has_unmarked_stores_[inst->id]) mark_stores(inst);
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
  std::span<bool> is_met_ = module_.arena.array<bool>(module_.value_count());
  std::span<bool> has_unmarked_stores_ = module_.arena.array<bool>(module_.value_count());
  Vec<Inst*> pending_;
  Vec<Inst*> unmarked_{module_.arena};  // When they were met.
  Vec<const Inst*> calls_{module_.arena};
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
