#include "backends/msl/wrap_integers.h"

#include "ir/builder.h"
#include "ir/number.h"
#include "ir/range.h"

namespace refract::msl {

using namespace ir;

namespace {

Value* variable_loaded_by(Value* value) {
  const Inst* load = value->as(Op::Load);
  return load ? load->operand(0)->as(Op::Var) : nullptr;
}

bool is_inside(const Inst* inst, const Inst* loop) {
  while (inst && inst->block != loop->block) inst = inst->block->owner;
  return inst == loop;
}

/// What a loop's condition proves of the counter that `step`, in its latch, reads and replaces.
Range counter_range(const Inst* step) {
  const Range unknown = range_of(step->operand(0));
  const Inst* loop = step->block->owner;
  const Value* counter = variable_loaded_by(step->operand(0));
  if (!counter || !loop || loop->op != Op::Loop || step->block != loop->blocks[2]) return unknown;
  const Inst* test = loop->blocks[0]->last->operand(0)->as<Inst>();
  if (!test || test->op < Op::Less || test->op > Op::GreaterEqual || test->block != loop->blocks[0] ||
      variable_loaded_by(test->operand(0)) != counter || !is_inside(test->operand(0)->as<Inst>(), loop) ||
      !is_inside(step->operand(0)->as<Inst>(), loop)) {
    return unknown;
  }
  for (const Use* use : counter->uses()) {
    const Inst* user = use->user;
    const bool is_own_store = user->op == Op::Store && user->operand(1) == step;
    if (user->op != Op::Load && !is_own_store && is_inside(user, loop)) return unknown;
  }
  const Range bound = range_of(test->operand(1));
  if (test->op <= Op::LessEqual) return {unknown.low, bound.high - (test->op == Op::Less ? 1 : 0)};
  return {bound.low + (test->op == Op::Greater ? 1 : 0), unknown.high};
}

bool may_overflow(Inst* inst) {
  const bool is_sum = inst->op == Op::Add || inst->op == Op::Subtract;
  if (!is_sum && inst->op != Op::Multiply && inst->op != Op::Negate && inst->op != Op::ShiftLeft)
    return false;
  const auto limit = static_cast<double>(sign_bit(inst->type->scalar));
  Range result = range_of(inst);
  if (!is_sum || inst->type->scalar != Scalar::I32) return result.low <= -limit;
  const Range a = counter_range(inst);
  const Range b = range_of(inst->operand(1));
  result =
      inst->op == Op::Add ? Range{a.low + b.low, a.high + b.high} : Range{a.low - b.high, a.high - b.low};
  return !result.is_within(-limit, limit - 1);
}

constexpr Scalar unsigned_twin(Scalar scalar) {
  return size_of(scalar) == 2 ? Scalar::U16 : size_of(scalar) == 4 ? Scalar::U32 : Scalar::U64;
}

/// The scalar in which `inst` can be computed safely.
Scalar working_scalar(Inst* inst) {
  const Scalar scalar = inst->type->scalar;
  const bool wraps = is_unsigned(scalar) || may_overflow(inst);
  // C++ would promote such a scalar to `int`.
  if (size_of(scalar) == 2 && inst->type->is(TypeKind::Scalar)) return wraps ? Scalar::U32 : Scalar::I32;
  return wraps ? unsigned_twin(scalar) : scalar;
}

}  // namespace

void wrap_integers(Module& module) {
  // Each is judged before any is rewritten, since a rewritten one hides its range.
  Vec<Pair<Inst*, Scalar>> unsafe(module.arena);
  for_each_inst(module, [&](Inst* inst) {
    if (inst->op < Op::Negate || inst->op > Op::ShiftRight || !is_integer(inst->type->scalar)) return;
    if (const Scalar scalar = working_scalar(inst); scalar != inst->type->scalar) unsafe.push({inst, scalar});
  });
  for (const auto [inst, scalar] : unsafe) {
    Builder builder(module, inst);
    Value* operands[2] = {};
    for (u32 i = 0; i < inst->operand_count(); ++i) {
      const bool is_amount = i == 1 && inst->op >= Op::ShiftLeft;
      operands[i] = is_amount ? inst->operand(i) : builder.convert(inst->operand(i), scalar);
    }
    Value* result = builder.apply(inst->op, {operands, inst->operands.size()});
    if (!inst->name && size_of(scalar) == size_of(inst->type->scalar)) {
      for (const Use* use : inst->uses()) {
        const bool casts_back = use->user->op == Op::Convert && use->user->type == result->type;
        if (casts_back) use->user->replace_with(result);
      }
    }
    inst->replace_with(builder.convert(result, inst->type->scalar));
  }
}

}  // namespace refract::msl
