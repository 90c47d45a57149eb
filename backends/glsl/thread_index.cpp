#include "backends/glsl/thread_index.h"

#include "ir/range.h"

namespace refract::glsl {

using namespace ir;

namespace {

constexpr u32 kMaxDepth = 64;
/// Larger terms could wrap, and address nothing that a texture can hold.
constexpr i64 kMaxTerm = 1 << 24;

ThreadIndex checked(ThreadIndex index) {
  for (const i64 term : {index.group, index.thread, index.low, index.high}) {
    if (term > kMaxTerm || term < -kMaxTerm) return {};
  }
  return index;
}

ThreadIndex sum(const ThreadIndex& a, const ThreadIndex& b) {
  if (!a.is_known || !b.is_known || (!a.is_uniform() && !b.is_uniform() && a.axis != b.axis)) return {};
  return checked({true, a.is_uniform() ? b.axis : a.axis, a.group + b.group, a.thread + b.thread,
                  a.low + b.low, a.high + b.high});
}

bool is_constant(const ThreadIndex& index) {
  return index.is_known && index.is_uniform() && index.low == index.high;
}

ThreadIndex scaled(const ThreadIndex& a, i64 factor) {
  if (!a.is_known) return {};
  return checked({true, a.axis, a.group * factor, a.thread * factor, min(a.low * factor, a.high * factor),
                  max(a.low * factor, a.high * factor)});
}

ThreadIndex bounded(Value* value) {
  const Range range = range_of(value);
  if (!range.is_within(-kMaxTerm, kMaxTerm)) return {};
  return {.is_known = true, .low = static_cast<i64>(range.low), .high = static_cast<i64>(range.high)};
}

}  // namespace

ThreadIndex ThreadIndices::of(Value* value, u32 lane) {
  if (!is_integer(value->type->scalar) || size_of(value->type->scalar) != 4 || depth_ == kMaxDepth) return {};
  if (const ThreadIndex* known = known_.find({value, lane})) return *known;
  ThreadIndex index;
  ++depth_;
  if (Constant* constant = value->as<Constant>()) {
    index = bounded(constant->type->count == 1 ? constant : module_.part(constant, lane));
  } else if (const Parameter* parameter = value->as<Parameter>()) {
    index = of_parameter(parameter, lane);
  } else if (Inst* inst = value->as<Inst>()) {
    index = of_inst(inst, lane);
  }
  --depth_;
  return known_[{value, lane}] = index.is_known ? index : bounded(value);
}

ThreadIndex ThreadIndices::of_inst(Inst* inst, u32 lane) {
  const auto operand = [&](u32 i) { return of(inst->operand(i), lane); };
  switch (inst->op) {
    case Op::Let:
    case Op::Convert: return operand(0);
    case Op::Swizzle: return of(inst->operand(0), lane_of(inst->immediate, lane));
    case Op::Extract:
      return inst->operand(0)->type->is(TypeKind::Vector) ? of(inst->operand(0), inst->immediate)
                                                          : ThreadIndex{};
    case Op::Construct:
      for (const Use& part : inst->operands) {
        if (lane < part.value->type->count) return of(part.value, lane);
        lane -= part.value->type->count;
      }
      return of(inst->operand(0));
    case Op::Load:
      return inst->operand(0)->as<Global>() ? of_input(inst->operand(0)->as<Global>(), lane) : ThreadIndex{};
    case Op::Add: return sum(operand(0), operand(1));
    case Op::Subtract: return sum(operand(0), scaled(operand(1), -1));
    case Op::Multiply:
      if (is_constant(operand(0))) return scaled(operand(1), operand(0).low);
      return is_constant(operand(1)) ? scaled(operand(0), operand(1).low) : ThreadIndex{};
    case Op::ShiftLeft:
      return is_constant(operand(1)) ? scaled(operand(0), i64{1} << (operand(1).low & 31)) : ThreadIndex{};
    default: return {};
  }
}

/// Known if every call agrees, but for the constant part.
ThreadIndex ThreadIndices::of_parameter(const Parameter* parameter, u32 lane) {
  u32 position = 0;
  while (parameter->function->parameters[position] != parameter) ++position;
  ThreadIndex all;
  for (const Use* call : parameter->function->uses()) {
    const ThreadIndex one = of(call->user->operand(position + 1), lane);
    if (!all.is_known) all = one;
    if (!one.is_known || one.axis != all.axis || one.group != all.group || one.thread != all.thread)
      return {};
    all.low = min(all.low, one.low);
    all.high = max(all.high, one.high);
  }
  return all;
}

ThreadIndex ThreadIndices::of_input(const Global* input, u32 lane) const {
  if (input->space != Space::Input) return {};
  const u32* size = entry_.workgroup_size;
  switch (input->variable->system_value) {
    case SystemValue::DispatchThreadId: return {true, lane, size[lane], 1};
    case SystemValue::GroupId: return {true, lane, 1, 0};
    case SystemValue::GroupThreadId: return {true, lane, 0, 1};
    case SystemValue::GroupIndex: return {size[1] == 1 && size[2] == 1, 0, 0, 1};
    default: return {};
  }
}

}  // namespace refract::glsl
