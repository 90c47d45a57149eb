#include "ir/passes/simplify.h"

#include "ir/evaluate.h"
#include "ir/fold.h"
#include "ir/jumps.h"
#include "ir/passes/remove_dead_code.h"

namespace refract::ir {
namespace {

/// Whether a `jump` before the block's end belongs to the construct that owns the block.
bool jumps_early(const Block* block, Op jump) {
  for (const Inst* inst : block->insts()) {
    if (inst->op == Op::Loop || (inst->op == Op::Switch && jump == Op::Break)) continue;
    for (const Block* nested : inst->blocks) {
      if (nested->last->op == jump || jumps_early(nested, jump)) return true;
    }
  }
  return false;
}

bool yields_false(const Block* block) {
  const Inst* end = block->last;
  const Constant* value =
      end->op == Op::Yield && own_operand_count(end) > 0 ? constant_of(end->operand(0)) : nullptr;
  return value && value->is_zero();
}

/// Puts what `block` holds in the place of its owner.
void replace_owner_by(Block* block) {
  Inst* owner = block->owner;
  Block* outer = owner->block;
  Inst* end = block->last;
  const bool is_left = owner->op != Op::If && end->op == Op::Break;
  const bool goes_on = end->op == Op::Yield || is_left || (owner->op == Op::Loop && end->op == Op::Continue);
  // What follows in a loop's header may be used in its body.
  if (!goes_on && outer->owner && outer->owner->op == Op::Loop && outer == outer->owner->blocks[0]) return;
  if (goes_on) {
    for_each_argument(end, [](Inst* phi, Use& argument) { phi->replace_with(argument.value); });
  }
  move_insts(block->first, outer, owner);
  if (goes_on) {
    if (owner->is_used()) owner->replace_with(end->operand(0));
    end->remove();
    owner->remove();
  } else {
    while (outer->last != end) outer->last->remove();
  }
}

bool is_visible_at(const Value* value, const Inst* phi) {
  const Inst* inst = value->as<Inst>();
  for (const Inst* place = phi; inst && place->block != inst->block; place = place->block->owner) {
    const Inst* owner = place->block->owner;
    if (!owner || (owner->op == Op::Loop && owner->blocks[0] == inst->block)) return owner != nullptr;
  }
  return true;
}

bool has_phis(const Inst* loop) {
  return loop->operand_count() > 0 || loop->blocks[2]->first->op == Op::Phi || loop->next->op == Op::Phi;
}

class Folder {
 public:
  explicit Folder(Module& module) : builder_(module), arguments_(module) {}

  void fold_block(Block* block) {
    for (Inst* inst = block->first; inst && inst->block;) {
      // Folding a construct may remove its phis, and all that follows it.
      Inst* next = inst->next;
      while (!inst->blocks.empty() && next->op == Op::Phi) next = next->next;
      if (inst->op == Op::Phi) {
        fold_phi(inst);
      } else if (inst->blocks.empty()) {
        if (Value* folded = refold(inst, builder_)) inst->replace_with(folded);
      } else {
        inst->op == Op::Loop ? fold_loop(inst) : fold_branch(inst);
        if (inst->block) for_each_phi(inst->next, [&](Inst* phi) { fold_phi(phi); });
      }
      inst = next;
    }
  }

 private:
  /// A phi that gets only itself and one other value is that value.
  void fold_phi(Inst* phi) {
    Value* only = nullptr;
    for (const Use* argument : arguments_.of(phi)) {
      if (!argument->value || argument->value == phi || argument->value == only) continue;
      if (only) return;
      only = argument->value;
    }
    if (only && is_visible_at(only, phi)) phi->replace_uses_with(only);
  }

  void fold_branch(const Inst* branch) {
    const Constant* selector = constant_of(branch->operand(0));
    Block* chosen = selector ? chosen_block(branch, selector->bits) : nullptr;
    for (Block* block : branch->blocks) {
      if (!chosen || block == chosen) fold_block(block);
    }
    if (chosen && (branch->op == Op::If || !jumps_early(chosen, Op::Break))) replace_owner_by(chosen);
  }

  /// Unwraps `while (false)` and `do ... while (false)`.
  void fold_loop(const Inst* loop) {
    for (Block* block : loop->blocks) fold_block(block);
    Block* header = loop->blocks[0];
    Block* body = loop->blocks[1];
    const Block* latch = loop->blocks[2];
    for_each_phi(header->first, [&](Inst* phi) { fold_phi(phi); });
    if (has_phis(loop)) return;
    if (yields_false(header) && !jumps_early(header, Op::Break)) return replace_owner_by(header);
    const bool is_always_entered = header->first->op == Op::Yield && constant_of(header->first->operand(0));
    const bool runs_once = is_always_entered && latch->first == latch->last && yields_false(latch);
    if (runs_once && !jumps_early(body, Op::Break) && !jumps_early(body, Op::Continue))
      replace_owner_by(body);
  }

  Builder builder_;
  Arguments arguments_;
};

}  // namespace

void simplify(Module& module) {
  Folder folder(module);
  for (Function* function : module.functions) {
    if (!function->is_simplified) folder.fold_block(function->body);
  }
  remove_dead_code(module);
  // A value that goes round a loop may fold further next time.
  for (Function* function : module.functions) function->is_simplified = !module.may_use(Op::Phi);
}

}  // namespace refract::ir
