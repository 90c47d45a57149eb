#include "ir/passes/merge_common_values.h"

#include "ir/jumps.h"

namespace refract::ir {
namespace {

/// An instruction, compared by what it computes.
struct Computation {
  const Inst* inst;

  bool operator==(const Computation& other) const {
    const Inst* twin = other.inst;
    if (inst->op != twin->op || inst->type != twin->type || inst->immediate != twin->immediate ||
        inst->is_precise != twin->is_precise || inst->is_min_precision != twin->is_min_precision ||
        inst->operand_count() != twin->operand_count()) {
      return false;
    }
    for (const Use& use : inst->operands) {
      const Value* operand = twin->operand(use.index());
      const Constant* constant = operand->as<Constant>();
      const bool is_same = constant && use.value->as<Constant>()
                               ? constant->equals(*use.value->as<Constant>())
                               : operand == use.value;
      if (!is_same) return false;
    }
    return true;
  }
};

u32 hash_of_operand(const Value* value) {
  const Constant* constant = value->as<Constant>();
  if (!constant) return value->id;
  u64 bits = constant->bits;
  for (const Constant* part : constant->parts.first(min(constant->parts.size(), size_t{4})))
    bits = bits * 31 + part->bits;
  return refract::hash_of(bits);
}

u32 hash_of(const Computation& computation) {
  u32 hash = hash_combine(static_cast<u32>(computation.inst->op), computation.inst->immediate);
  for (const Use& use : computation.inst->operands) hash = hash_combine(hash, hash_of_operand(use.value));
  return hash;
}

/// Pointers and resources are left alone: printers spell those out at each use anyway.
bool can_merge(const Inst* inst) {
  return inst->effects() == kPure && inst->op != Op::Native && !inst->type->is(TypeKind::Pointer) &&
         !inst->type->has_resource;
}

class Merger {
 public:
  explicit Merger(Arena& arena) : latest_(arena), is_open_(arena) {}

  void merge(Block* block) {
    is_open_[block] = true;
    for (Inst* inst : block->insts()) {
      for (Block* nested : inst->blocks) merge(nested);
      if (inst->op == Op::Loop) is_open_[inst->blocks[0]] = false;
      if (inst->op == Op::Let && !inst->is_precise && !inst->is_min_precision) {
        bypass(inst);
      } else if (can_merge(inst)) {
        Inst*& latest = latest_[{inst}];
        if (latest && is_open_.get(latest->block)) {
          inst->replace_with(latest);
        } else {
          latest = inst;
        }
      }
    }
    // A loop's header stays visible in its other blocks.
    is_open_[block] = block->owner && block->owner->op == Op::Loop && block == block->owner->blocks[0];
  }

 private:
  static void bypass(Inst* copy) {
    for (Use* use : copy->uses()) {
      if (!is_argument(*use)) use->set(copy->operand(0));
    }
    if (!copy->is_used()) copy->replace_with(copy->operand(0));
  }

  Map<Computation, Inst*> latest_;
  Map<const Block*, bool> is_open_;  // Whether its values are visible.
};

}  // namespace

void merge_common_values(Module& module) {
  Merger merger(module.arena);
  for (Function* function : module.functions) merger.merge(function->body);
}

}  // namespace refract::ir
