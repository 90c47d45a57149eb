#include "ir/passes/proven_indices.h"

namespace refract::ir {
namespace {

/// How far to look into `&&`, `||` and `!`.
constexpr u32 kMaxConditionDepth = 8;

/// Sees through names, and through casts between i32 and u32, which an index is read alike with or without.
Value* bare(Value* value) {
  for (Inst* inst = value->as<Inst>(); inst; inst = value->as<Inst>()) {
    const bool is_cast = inst->op == Op::Convert || inst->op == Op::Bitcast;
    const Type* from = is_cast ? inst->operand(0)->type : nullptr;
    const bool keeps_bits = from && is_integer(from->scalar) && is_integer(inst->type->scalar) &&
                            size_of(from->scalar) == 4 && size_of(inst->type->scalar) == 4;
    if (inst->op != Op::Let && !keeps_bits) break;
    value = inst->operand(0);
  }
  return value;
}

/// The buffer that `value` is the length of, or null.
Value* measured_buffer(Value* value) {
  const Inst* length = bare(value)->as(Op::BufferLength);
  return length ? length->operand(0) : nullptr;
}

Value* yielded_by(const Block* block) {
  const Inst* end = block->terminator();
  return end->op == Op::Yield && end->operand_count() == 1 ? end->operand(0) : nullptr;
}

/// Whether `variable` holds one value from the start of the loop's header to the end of its body.
bool is_counter_of(const Inst* loop, const Inst* variable) {
  for (const Use* use : variable->uses()) {
    const Inst* user = use->user;
    const bool is_outside = user->block == loop->blocks[2] || user->block == loop->block;
    if (user->op != Op::Load && !(user->op == Op::Store && is_outside)) return false;
  }
  return true;
}

class Prover {
 public:
  explicit Prover(Module& module) : proven(module.arena), holds_(module.arena), in_scope_(module.arena) {}

  Set<const Value*> proven;

  /// `condition` is `truth` on entry, if it is given.
  void walk(Block* block, Value* condition = nullptr, bool truth = true) {
    const u32 outer = in_scope_.size();
    if (condition) assume(condition, truth, block->owner, 0);
    for (Inst* inst : block->insts()) visit(inst);
    while (in_scope_.size() > outer) --holds_[in_scope_.pop()];
  }

 private:
  /// A buffer, and what is in its range: a value, one component of it, or whatever a variable holds.
  using Fact = Pair<const Value*, Pair<const Value*, u64>>;

  static Fact fact(const Value* buffer, Value* index) {
    index = bare(index);
    const Inst* component = index->as(Op::Extract);
    if (component) return {buffer, {bare(component->operand(0)), u64{component->immediate} + 1}};
    return {buffer, {index, 0}};
  }

  void add(const Fact& known) { ++holds_[in_scope_.push(known)]; }

  void visit(Inst* inst) {
    if (inst->op == Op::If) {
      walk(inst->blocks[0], inst->operand(0), true);
      walk(inst->blocks[1], inst->operand(0), false);
      for (const u32 side : {0U, 1U}) {
        if (inst->blocks[side]->terminator()->op != Op::Yield) assume(inst->operand(0), side == 1, inst, 0);
      }
    } else if (inst->op == Op::Loop) {
      walk(inst->blocks[0]);
      walk(inst->blocks[1], yielded_by(inst->blocks[0]));
      walk(inst->blocks[2]);
    } else if (inst->op == Op::Access && inst->operand(0)->as(Op::BufferData)) {
      if (is_in_range(inst->operand(0)->as<Inst>()->operand(0), inst)) proven.add(inst);
    } else {
      for (Block* block : inst->blocks) walk(block);
    }
  }

  bool is_in_range(const Value* buffer, const Inst* access) const {
    Value* index = bare(access->operand(1));
    if (holds_.get(fact(buffer, index)) != 0) return true;
    // A load in the access's own block is within every loop body that the access is within.
    const Inst* load = index->as(Op::Load);
    if (load && load->block == access->block) return holds_.get(fact(buffer, load->operand(0))) != 0;
    const Inst* remainder = index->as(Op::Remainder);
    return remainder && remainder->type->scalar == Scalar::U32 &&
           measured_buffer(remainder->operand(1)) == buffer;
  }

  /// `owner` is the `If` or `Loop` that tests it.
  void assume(Value* condition, bool truth, const Inst* owner, u32 depth) {
    Inst* test = bare(condition)->as<Inst>();
    if (!test || depth > kMaxConditionDepth) return;
    if (test->op == Op::Not) return assume(test->operand(0), !truth, owner, depth + 1);
    if (test->op == (truth ? Op::And : Op::Or)) {
      for (const Use& side : test->operands) assume(side.value, truth, owner, depth + 1);
    } else if (test->op == Op::If) {
      // `&&` and `||`: the side that yields the opposite constant was not taken.
      Value* skipped = yielded_by(test->blocks[truth ? 1 : 0]);
      Value* taken = yielded_by(test->blocks[truth ? 0 : 1]);
      if (!skipped || !taken || !constant_of(skipped) || constant_of(skipped)->is_zero() != truth) return;
      assume(test->operand(0), truth, owner, depth + 1);
      assume(taken, truth, owner, depth + 1);
    } else if (test->op == (truth ? Op::Less : Op::GreaterEqual)) {
      assume_less(test->operand(0), test->operand(1), owner);
    } else if (test->op == (truth ? Op::Greater : Op::LessEqual)) {
      assume_less(test->operand(1), test->operand(0), owner);
    }
  }

  void assume_less(Value* index, Value* limit, const Inst* owner) {
    const Value* buffer = measured_buffer(limit);
    if (!buffer || index->type->scalar != Scalar::U32) return;
    add(fact(buffer, index));
    const Inst* load = bare(index)->as(Op::Load);
    if (!load || owner->op != Op::Loop || load->block != owner->blocks[0]) return;
    Inst* variable = load->operand(0)->as(Op::Var);
    if (variable && variable->block == owner->block && is_counter_of(owner, variable))
      add(fact(buffer, variable));
  }

  Map<Fact, u32> holds_;
  Vec<Fact> in_scope_;
};

}  // namespace

Set<const Value*> find_proven_indices(Module& module) {
  Prover prover(module);
  if (module.may_use(Op::BufferLength)) {
    for (const Function* function : module.functions) prover.walk(function->body);
  }
  return static_cast<Set<const Value*>&&>(prover.proven);
}

}  // namespace refract::ir
