#include "backends/glsl/thread_index.h"

#include "ir/range.h"

namespace refract::glsl {

using namespace ir;

namespace {

constexpr u32 kMaxDepth = 64;
constexpr u32 kMaxRowLengthDepth = 8;
/// Larger terms could wrap, and address nothing that a texture can hold.
constexpr i64 kMaxTerm = 1 << 24;

ThreadIndex checked(ThreadIndex index) {
  for (const i64 term : {index.group, index.thread, index.low, index.high, index.rows}) {
    if (term > kMaxTerm || term < -kMaxTerm) return {};
  }
  return index;
}

bool is_constant(const ThreadIndex& index) {
  return index.is_known && index.is_uniform() && index.low == index.high;
}

ThreadIndex scaled(const ThreadIndex& a, i64 factor) {
  if (!a.is_known) return {};
  return checked({true, a.axis, a.group * factor, a.thread * factor, min(a.low * factor, a.high * factor),
                  max(a.low * factor, a.high * factor), a.rows * factor, a.row_length});
}

ThreadIndex bounded(Value* value) {
  const Range range = range_of(value);
  if (!range.is_within(-kMaxTerm, kMaxTerm)) return {};
  return {.is_known = true, .low = static_cast<i64>(range.low), .high = static_cast<i64>(range.high)};
}

Value* without_copies(Value* value) {
  while (const Inst* copy = value->as(Op::Let)) value = copy->operand(0);
  return value;
}

/// Whether both are one short expression of constants, constant buffers and resources' sizes.
bool is_same_for_all_threads(Value* a, Value* b, u32 depth = 0) {
  a = without_copies(a);
  b = without_copies(b);
  if (a->kind != b->kind || depth == kMaxRowLengthDepth) return false;
  if (const Constant* constant = a->as<Constant>()) return constant->equals(*b->as<Constant>());
  if (const Global* global = a->as<Global>())
    return a == b && (global->space == Space::Resource || global->space == Space::Override);
  const Inst* first = a->as<Inst>();
  const Inst* second = b->as<Inst>();
  if (!first || first->op != second->op || first->type != second->type ||
      first->immediate != second->immediate || first->operand_count() != second->operand_count()) {
    return false;
  }
  const Op op = first->op;
  const bool reads_constants = op == Op::BufferData && !first->operand(0)->type->shape.is_writable;
  if (op > Op::FaceForward && op != Op::Access && op != Op::Load && op != Op::TextureSize && !reads_constants)
    return false;
  for (u32 i = 0; i < first->operand_count(); ++i) {
    if (!is_same_for_all_threads(first->operand(i), second->operand(i), depth + 1)) return false;
  }
  return true;
}

/// What a struct's member was built from, or null.
Value* member_of(const Inst* extract) {
  const Inst* built = without_copies(extract->operand(0))->as(Op::Construct);
  return built && built->type->is(TypeKind::Struct) ? built->operand(extract->immediate) : nullptr;
}

}  // namespace

bool have_same_rows(const ThreadIndex& a, const ThreadIndex& b) {
  if (a.rows != b.rows) return false;
  return a.row_length && b.row_length ? is_same_for_all_threads(a.row_length, b.row_length)
                                      : a.row_length == b.row_length;
}

Value* recompute(Builder& builder, Value* row_length) {
  const Inst* inst = without_copies(row_length)->as<Inst>();
  if (!inst) return without_copies(row_length);
  Vec<Value*> operands(builder.module.arena);
  for (const Use& use : inst->operands) operands.push(recompute(builder, use.value));
  return builder.add(inst->op, inst->type, operands.list(), inst->immediate);
}

i64 ThreadIndices::stride_of(const ThreadIndex& index, u32 axis) const {
  const i64 size = entry_.workgroup_size[axis];
  const bool follows_id =
      index.is_known && index.axis == axis && (size == 1 || index.group == index.thread * size);
  return follows_id && index.group > 0 ? index.group / size : 0;
}

/// Unknown unless it follows from the dispatch's y alone.
ThreadIndex ThreadIndices::as_rows(const ThreadIndex& index) const {
  const i64 rows = stride_of(index, 1);
  return {.is_known = rows > 0 && index.rows == 0, .low = index.low, .high = index.high, .rows = rows};
}

ThreadIndex ThreadIndices::sum(ThreadIndex a, ThreadIndex b) const {
  if (!a.is_uniform() && !b.is_uniform() && a.axis != b.axis) {
    ThreadIndex& vertical = a.axis == 0 ? b : a;
    vertical = as_rows(vertical);
    if (a.axis != b.axis) return {};
  }
  if (!a.is_known || !b.is_known || (a.rows != 0 && b.rows != 0)) return {};
  return checked({true, a.is_uniform() ? b.axis : a.axis, a.group + b.group, a.thread + b.thread,
                  a.low + b.low, a.high + b.high, a.rows + b.rows,
                  a.rows != 0 ? a.row_length : b.row_length});
}

ThreadIndex ThreadIndices::product(Value* a, Value* b, u32 lane) {
  if (const ThreadIndex factor = of(b, lane); is_constant(factor)) return scaled(of(a, lane), factor.low);
  ThreadIndex index = as_rows(of(a, lane));
  index.is_known &= index.low == 0 && index.high == 0 && b->type->count == 1 && is_same_for_all_threads(b, b);
  index.row_length = b;
  return index;
}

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
      if (inst->operand(0)->type->is(TypeKind::Vector)) return of(inst->operand(0), inst->immediate);
      return member_of(inst) ? of(member_of(inst), lane) : ThreadIndex{};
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
    case Op::Multiply: {
      const ThreadIndex index = product(inst->operand(0), inst->operand(1), lane);
      return index.is_known ? index : product(inst->operand(1), inst->operand(0), lane);
    }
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
    if (!one.is_known || one.axis != all.axis || one.group != all.group || one.thread != all.thread ||
        !have_same_rows(one, all))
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
