#include "backends/wgsl/fences.h"

#include "ir/clone.h"
#include "ir/passes/inline_calls.h"
#include "ir/resource.h"
#include "ir/stage_reach.h"

namespace refract::wgsl {

using namespace ir;

namespace {

constexpr Error<> kDivergentFence{"divergent-fence",
                                  "WGSL can order memory only where every thread of a compute group arrives"};

constexpr u32 kMaxCompared = 8;

bool is_fence(const Inst* inst) { return inst->op == Op::Barrier && !(inst->immediate & kGroupSync); }

/// Whether two values are plainly equal.
bool is_same(Value* a, Value* b, u32 depth = 0) {
  while (const Inst* copy = a->as(Op::Let)) a = copy->operand(0);
  while (const Inst* copy = b->as(Op::Let)) b = copy->operand(0);
  if (a == b) return true;
  if (a->as<Constant>() && b->as<Constant>()) return a->as<Constant>()->equals(*b->as<Constant>());
  const Inst* x = a->as<Inst>();
  const Inst* y = b->as<Inst>();
  if (!x || !y || x->op != y->op || x->op == Op::Var || x->effects() != kPure ||
      x->immediate != y->immediate || x->operand_count() != y->operand_count() || depth == kMaxCompared)
    return false;
  for (u32 i = 0; i < x->operand_count(); ++i) {
    if (!is_same(x->operand(i), y->operand(i), depth + 1)) return false;
  }
  return true;
}

/// What some instructions, and the functions that they call, do to one kind of shared memory.
class Traffic {
 public:
  Traffic(Arena& arena, u32 kinds) : kinds_(kinds), variables_(arena), pending_(arena), called_(arena) {}

  void add(Inst* inst) {
    if (inst->op == Op::Call && called_.add(inst->callee())) pending_.push(inst->callee());
    const bool is_access = inst->op > Op::Access && inst->op <= Op::TextureStore && inst->effects() != kPure;
    if (!is_access) return;
    const Global* global = global_behind(inst->operand(0));
    if (!global || !(kinds_ & (global->space == Space::Workgroup ? kGroupMemory
                               : global->resource                ? kDeviceMemory
                                                                 : 0)))
      return;
    Accesses& seen = variables_[global];
    const u32 places_before = seen.shared_places();
    seen.is_read |= inst->is_used();
    seen.is_written |= (inst->effects() & kWrites) != 0;
    if (!seen.first) seen.first = inst->operand(0);
    seen.has_several_places |= is_texture(inst->op) || !is_same(seen.first, inst->operand(0));
    shared_places_ += seen.shared_places() - places_before;
  }

  bool can_show_order() {
    while (!pending_.empty()) for_each_inst(pending_.pop()->body, [&](Inst* inst) { add(inst); });
    return shared_places_ >= 2;
  }

 private:
  struct Accesses {
    Value* first;
    bool is_read;
    bool is_written;
    bool has_several_places;

    u32 shared_places() const { return !is_read || !is_written ? 0 : has_several_places ? 2 : 1; }
  };

  static const Global* global_behind(Value* pointer) {
    Value* root = root_of(pointer);
    const Inst* view = root->as<Inst>();
    return (view && view->op != Op::Var ? view->operand(0) : root)->as<Global>();
  }

  u32 kinds_;
  Map<const Global*, Accesses> variables_;
  Vec<Function*> pending_;
  Set<const Function*> called_;
  u32 shared_places_ = 0;
};

/// The instructions that a group may run at the same time as a fence: from `first` up to `end`.
struct Phase {
  Inst* first = nullptr;  // Null for all that the module has.
  Inst* end = nullptr;
};

Phase phase_around(Inst* inst) {
  const auto synchronizes = [](const Inst* any) { return any->op == Op::Barrier && !is_fence(any); };
  for (; inst; inst = inst->block->owner) {
    Phase phase{inst, inst};
    while (phase.first->previous && !synchronizes(phase.first)) phase.first = phase.first->previous;
    while (phase.end && !synchronizes(phase.end)) phase.end = phase.end->next;
    const bool is_outermost = !inst->block->owner && inst->function()->entry;
    if (is_outermost || (synchronizes(phase.first) && phase.end)) return phase;
  }
  return {};
}

bool has_coherent_resource(const Module& module) {
  for (const Global* global : module.globals) {
    if (global->resource && global->resource->is_globally_coherent && global->is_used()) return true;
  }
  return false;
}

bool is_observable(Module& module, Inst* fence) {
  // No barrier holds back the threads of other groups.
  const bool reaches_other_groups = (fence->immediate & kDeviceMemory) && has_coherent_resource(module);
  const Phase phase = reaches_other_groups ? Phase{} : phase_around(fence);
  Traffic traffic(module.arena, fence->immediate);
  const auto add = [&](Inst* inst) { traffic.add(inst); };
  if (!phase.first) for_each_inst(module, add);
  for (Inst* inst = phase.first; inst != phase.end; inst = inst->next) {
    add(inst);
    for (Block* block : inst->blocks) for_each_inst(block, add);
  }
  return traffic.can_show_order();
}

void end_with(Module& module, Block* block, Op terminator) {
  Builder builder(module);
  builder.move_to_end(block);
  builder.add(terminator, nullptr, {});
}

bool is_plain_if(const Inst* inst) { return inst->op == Op::If && inst->type->is(TypeKind::Void); }

/// `if (c) return; REST` becomes `if (c) return; else REST`.
bool move_behind_jump(Module& module, Inst* fence) {
  Block* block = fence->block;
  const Inst* end = block->last;
  if (end->op == Op::Yield && !end->operands.empty()) return false;
  for (Inst* branch = fence->previous; branch; branch = branch->previous) {
    if (!is_plain_if(branch)) continue;
    const bool goes_on = branch->blocks[1]->last->op == Op::Yield;
    if (goes_on == (branch->blocks[0]->last->op == Op::Yield)) continue;
    Block* staying = branch->blocks[goes_on ? 1 : 0];
    staying->last->remove();
    move_insts(branch->next, staying, nullptr);
    end_with(module, block, end->op == Op::Yield ? Op::Yield : Op::Unreachable);
    return true;
  }
  return false;
}

/// Lets what follows the fence, now in `second`, go on using the values of `first`.
void carry_values(Module& module, Inst* branch, Block* first, Block* second) {
  Set<const Inst*> later(module.arena);
  for_each_inst(second, [&](Inst* inst) { later.add(inst); });
  Builder b(module);
  // Backwards, because a copied pointer brings later uses of its operands.
  for (Inst *inst = first->last, *previous = nullptr; inst; inst = previous) {
    previous = inst->previous;
    Value* stand_in = nullptr;
    for (Use* use : inst->uses()) {
      if (!later.contains(use->user) || inst->op == Op::Var) continue;
      if (!stand_in && inst->type->is(TypeKind::Pointer)) {
        stand_in = Cloner(module).clone(inst, {second, second->first});
        later.add(stand_in->as<Inst>());
      } else if (!stand_in) {
        b.move_before(branch);
        Inst* kept = b.var(inst->type, inst->name ? inst->name : module.name("kept"));
        b.move_after(inst);
        b.store(kept, inst);
        b.move_to_start(second);
        stand_in = b.load(kept);
      }
      use->set(stand_in);
    }
    if (inst->op != Op::Var) continue;
    b.move_before(branch);
    Inst* outside = b.var(inst->type->element, inst->name);
    b.move_before(inst);
    if (!inst->operands.empty()) b.store(outside, inst->operand(0));
    inst->replace_with(outside);
  }
}

void split_at(Module& module, Inst* fence) {
  Block* first = fence->block;
  Inst* branch = first->owner;
  const u32 side = branch->blocks[0] == first ? 0 : 1;
  Builder builder(module);
  builder.move_after(branch);
  Inst* rest = builder.add_if(branch->operand(0));
  move_insts(fence->next, rest->blocks[side], nullptr);
  move_insts(branch->blocks[1 - side]->first, rest->blocks[1 - side], nullptr);
  fence->unlink();
  rest->block->insert(fence, rest);
  for (Block* block : branch->blocks) end_with(module, block, Op::Yield);
  carry_values(module, branch, first, rest->blocks[side]);
}

}  // namespace

Diagnostic& report_divergent_fence(Module& module, const Inst* fence) {
  return module.context.diagnostics.report(fence->loc, kDivergentFence);
}

void find_observable_fences(Module& module) {
  if (!module.may_use(Op::Barrier)) return;
  for (const Function* function : module.functions) {
    // Fences of one kind with nothing that synchronizes between them share a verdict.
    std::optional<bool> verdicts[(kGroupMemory | kDeviceMemory) + 1];
    for_each_inst(function->body, [&](Inst* inst) {
      if (is_fence(inst)) {
        std::optional<bool>& verdict = verdicts[inst->immediate & (kGroupMemory | kDeviceMemory)];
        if (!verdict) verdict = is_observable(module, inst);
        if (*verdict) inst->immediate |= kIsObservable;
      } else if (inst->op == Op::Barrier) {
        for (std::optional<bool>& verdict : verdicts) verdict.reset();
      }
    });
  }
  for (const EntryPoint* entry : module.entries) {
    if (entry->stage != Stage::Pixel) continue;
    for_each_reached_inst(module, *entry, [&](Inst* inst) {
      if (inst->op == Op::Barrier && must_be_uniform(inst))
        report_divergent_fence(module, inst).note({}, "read what other pixels write in a later draw");
    });
  }
}

bool lift_fence(Module& module, Inst* fence) {
  const Inst* owner = fence->block->owner;
  const bool is_in_loop_control = owner && owner->op == Op::Loop && fence->block != owner->blocks[1];
  if (is_in_loop_control) return false;
  if (move_behind_jump(module, fence)) return true;
  if (owner && is_plain_if(owner)) {
    split_at(module, fence);
    return true;
  }
  const Function* function = fence->function();
  if (owner || !function->has_one_use()) return false;
  inline_call(module, function->first_use->user);
  return true;
}

}  // namespace refract::wgsl
