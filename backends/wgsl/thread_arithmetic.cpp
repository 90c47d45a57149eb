#include "backends/wgsl/thread_arithmetic.h"

#include "ir/stage.h"

namespace refract::wgsl {

using namespace ir;

namespace {

constexpr u32 kMaxSteps = 96;
constexpr u64 kMaxFactor = u64{1} << 31;

/// An integer as `U + T`, where the whole group has one `U`, and `T` is the thread's.
struct Spread {
  u64 step = 1;  // `U` is a multiple of this, and so is zero if this is.
  u64 span = 1;  // `T` is less than this. Zero if the value has no such form.
  u32 axis = 0;  // From one, if `T` is the thread's own coordinate along it.
};

constexpr Spread kUnknown{.span = 0};

u64 common_step(u64 a, u64 b) { return b == 0 ? a : common_step(b, a % b); }

Value* without_copies(Value* value) {
  for (Inst* inst = value->as<Inst>(); inst; inst = value->as<Inst>()) {
    const bool keeps_value = inst->op == Op::Convert && is_integer(inst->operand(0)->type->scalar) &&
                             is_integer(inst->type->scalar) && size_of(inst->type->scalar) == 4;
    if (inst->op != Op::Let && !keeps_value) break;
    value = inst->operand(0);
  }
  return value;
}

/// Null unless that component is a constant.
const Constant* constant_in(Value* value, u32 lane) {
  const Constant* constant = constant_of(value);
  return constant && !constant->parts.empty() ? constant->parts[lane] : constant;
}

Spread scaled(const Spread& spread, u64 factor) {
  if (max(max(spread.step, spread.span), factor) > kMaxFactor || factor == 0) return kUnknown;
  return {spread.step * factor, (spread.span - 1) * factor + 1};
}

Spread either(const Spread& a, const Spread& b) {
  if (a.span == 0 || b.span == 0) return kUnknown;
  return {common_step(a.step, b.step), max(a.span, b.span), a.axis == b.axis ? a.axis : 0};
}

/// The group agrees on which side of any multiple of `step` it is.
Spread if_undivided(const Spread& spread, u64 step, const Spread& result = {}) {
  const u64 shared = common_step(spread.step, step);
  return shared == 0 || shared >= spread.span ? result : kUnknown;
}

class Search {
 public:
  explicit Search(Vec<Value*>& premises) : premises_(premises) {}

  bool has_met_coordinate = false;

  Spread of_operation(Inst* inst, u32 lane) {
    switch (inst->op) {
      case Op::Load: return of_load(inst, lane);
      case Op::Swizzle: return of(inst->operand(0), lane_of(inst->immediate, lane));
      case Op::Extract: {
        Value* whole = without_copies(inst->operand(0));
        if (whole->type->is(TypeKind::Vector)) return of(whole, inst->immediate);
        const Inst* construct = whole->as(Op::Construct);
        return construct ? of(construct->operand(inst->immediate), lane) : kUnknown;
      }
      case Op::Construct:
        return inst->operand_count() == inst->type->count ? of(inst->operand(lane), 0) : kUnknown;
      case Op::Greater:
      case Op::LessEqual: return of_comparison(inst->operand(1), inst->operand(0), lane);
      case Op::Less:
      case Op::GreaterEqual: return of_comparison(inst->operand(0), inst->operand(1), lane);
      default:
        return inst->op >= Op::Add && inst->op <= Op::ShiftRight ? of_arithmetic(inst, lane) : kUnknown;
    }
  }

 private:
  /// What has no form that can be found is taken for uniform, as a premise.
  Spread of(Value* given, u32 lane) {
    Value* value = without_copies(given);
    const bool is_word = is_integer(value->type->scalar) && size_of(value->type->scalar) == 4;
    if (const Constant* number = is_word ? constant_in(value, lane) : nullptr) {
      const i64 signed_value = number->integer();
      return {static_cast<u64>(signed_value < 0 ? -signed_value : signed_value)};
    }
    const u32 mark = premises_.size();
    Spread spread = kUnknown;
    if (is_word && ++steps_ <= kMaxSteps) {
      if (const auto* parameter = value->as<Parameter>()) spread = of_arguments(parameter, lane);
      if (Inst* inst = value->as<Inst>()) spread = of_operation(inst, lane);
    }
    if (spread.span != 0) return spread;
    while (premises_.size() > mark) premises_.pop();
    premises_.push(value);
    return {};
  }

  Spread of_arguments(const Parameter* parameter, u32 lane) {
    u32 index = 0;
    while (parameter->function->parameters[index] != parameter) ++index;
    Spread spread = kUnknown;
    for (const Use* call : parameter->function->uses()) {
      if (++steps_ > kMaxSteps) return kUnknown;
      const Spread argument = of(call->user->operand(index + 1), lane);
      spread = spread.span ? either(spread, argument) : argument;
    }
    return spread;
  }

  Spread of_coordinate(SystemValue value, const u32* size, u32 lane) {
    const u64 threads = u64{size[0]} * size[1] * size[2];
    const bool is_index = value == SystemValue::GroupIndex;
    if (!is_index && value != SystemValue::GroupThreadId && value != SystemValue::DispatchThreadId)
      return kUnknown;
    has_met_coordinate = true;
    if (is_index) return {0, threads, threads == size[0] ? 1U : 4U};
    return {value == SystemValue::DispatchThreadId ? size[lane] : 0, size[lane], lane + 1};
  }

  Spread of_load(const Inst* load, u32 lane) {
    Value* variable = load->operand(0);
    const Global* global = variable->as<Global>();
    if (global && global->space == Space::Input)
      return of_coordinate(global->variable->system_value, load->function()->entry->workgroup_size, lane);
    const Inst* local = variable->as(Op::Var);
    const bool is_static = global && global->space == Space::Private && !global->linkage;
    if ((!local && !is_static) || variable == open_variable_) return kUnknown;

    const Value* outer = open_variable_;
    open_variable_ = variable;
    Value* initial = is_static ? global->initializer : local->operands.empty() ? nullptr : local->operand(0);
    Spread spread = initial ? of(initial, lane) : Spread{0};
    for (const Use* use : variable->uses()) {
      if (spread.span == 0 || use->user->op == Op::Load) continue;
      spread = use->user->op == Op::Store && ++steps_ <= kMaxSteps ? after_store(spread, use->user, lane)
                                                                   : kUnknown;
    }
    open_variable_ = outer;
    return spread;
  }

  Spread after_store(const Spread& before, Inst* store, u32 lane) {
    premises_.push(store);
    const Inst* sum = without_copies(store->operand(1))->as<Inst>();
    const bool is_sum = sum && (sum->op == Op::Add || sum->op == Op::Subtract);
    const Inst* old = is_sum ? without_copies(sum->operand(0))->as(Op::Load) : nullptr;
    if (!old || old->operand(0) != store->operand(0)) return either(before, of(store->operand(1), lane));
    const Spread change = of(sum->operand(1), lane);
    return change.span == 1 ? Spread{common_step(before.step, change.step), before.span, before.axis}
                            : kUnknown;
  }

  /// Of `a < b`.
  Spread of_comparison(Value* a, Value* b, u32 lane) {
    const Spread left = of(a, lane);
    const Spread right = of(b, lane);
    if (right.span == 1) return if_undivided(left, right.step);
    const Constant* bound = constant_in(a, lane);
    return bound && bound->integer() >= 0 ? if_undivided(right, bound->bits + 1) : kUnknown;
  }

  Spread of_arithmetic(const Inst* inst, u32 lane) {
    const Spread a = of(inst->operand(0), lane);
    const Spread b = of(inst->operand(1), lane);
    const u64 step = common_step(a.step, b.step);
    if (inst->op == Op::Add)
      return {step, a.span + b.span - 1, a.span == 1 ? b.axis : b.span == 1 ? a.axis : 0};
    if (inst->op == Op::Subtract && a.axis != 0 && a.axis == b.axis) return {step};
    if (inst->op == Op::Subtract) return b.span == 1 ? Spread{step, a.span, a.axis} : kUnknown;

    const bool is_swapped = inst->op == Op::Multiply && constant_of(inst->operand(0));
    const Constant* number = constant_in(inst->operand(is_swapped ? 0 : 1), lane);
    if (!number) return kUnknown;
    const u64 lowest_bit = number->bits & -number->bits;
    switch (inst->op) {
      case Op::Multiply: return scaled(is_swapped ? b : a, number->bits);
      case Op::ShiftLeft: return scaled(a, u64{1} << number->bits % 32);
      case Op::Divide: return if_undivided(a, b.step);
      case Op::ShiftRight: return if_undivided(a, u64{1} << number->bits % 32);
      case Op::And: return if_undivided(a, lowest_bit, {lowest_bit});
      default: return kUnknown;
    }
  }

  Vec<Value*>& premises_;
  const Value* open_variable_ = nullptr;
  u32 steps_ = 0;
};

}  // namespace

bool forgets_the_thread(Inst* inst, Vec<Value*>& premises) {
  const Op op = inst->op;
  const bool may_forget = op == Op::Extract || op == Op::Swizzle || op == Op::Subtract || op == Op::Divide ||
                          op == Op::And || op == Op::ShiftRight || (op >= Op::Less && op <= Op::GreaterEqual);
  if (!may_forget || !inst->type->is_scalar_or_vector()) return false;
  const Type* number = is_comparison(op) ? inst->operand(0)->type : inst->type;
  if (!is_integer(number->scalar)) return false;
  Search search(premises);
  for (u32 lane = 0; lane < inst->type->count; ++lane) {
    if (search.of_operation(inst, lane).span != 1) return false;
  }
  return search.has_met_coordinate;
}

}  // namespace refract::wgsl
