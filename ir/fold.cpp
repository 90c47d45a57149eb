#include "ir/fold.h"

#include "ir/evaluate.h"
#include "ir/number.h"
#include "ir/options.h"

namespace refract::ir {
namespace {

/// How many instructions one fold may examine, so that time stays linear.
constexpr u32 kMaxLookBack = 16;

Constant* fold_constants(Module& module, Op op, const Type* type, List<Value*> operands, u32 immediate) {
  for (Value* operand : operands) {
    if (!operand->as<Constant>()) return nullptr;
  }
  const std::span<Constant*> constants = module.arena.array<Constant*>(operands.size());
  for (u32 i = 0; i < operands.count(); ++i) constants[i] = operands[i]->as<Constant>();
  return evaluate(module, op, type, constants, immediate);
}

/// Whether `value` is a constant without a name, all of whose scalars are `bits`.
bool is_all(const Value* value, u64 bits) {
  const Constant* constant = value->as<Constant>();
  if (!constant || constant->name) return false;
  for (const Constant* part : constant->parts) {
    if (!is_all(part, bits)) return false;
  }
  return !constant->parts.empty() || constant->bits == bits;
}

struct Lane {
  Value* source;
  u32 index;
};

/// Where one component of a vector comes from, one step back.
Lane trace_lane(Value* vector, u32 index) {
  if (const Inst* swizzle = vector->as(Op::Swizzle))
    return {swizzle->operand(0), lane_of(swizzle->immediate, index)};
  if (const Inst* construct = vector->as(Op::Construct)) {
    if (construct->operand_count() == 1 && construct->operand(0)->type->count == 1)
      return {construct->operand(0), 0};
    for (const Use& part : construct->operands) {
      if (index < part.value->type->count) return {part.value, index};
      index -= part.value->type->count;
    }
  }
  return {vector, index};
}

/// Below -O2, what the author named is used by that name.
bool hides_parts(const Builder& builder, const Value* composite) {
  return composite->name && builder.module.options.optimization < 2 && !composite->type->has_resource;
}

Value* fold_extract(Builder& builder, Value* composite, u32 index) {
  if (!composite->type->is(TypeKind::Vector)) {
    const Inst* construct = composite->as(Op::Construct);
    return construct && !hides_parts(builder, composite) ? construct->operand(index) : nullptr;
  }
  Lane lane{composite, index};
  for (u32 step = 0; step < kMaxLookBack && !hides_parts(builder, lane.source); ++step) {
    const Lane earlier = trace_lane(lane.source, lane.index);
    if (earlier.source == lane.source) break;
    lane = earlier;
    if (lane.source->type->is(TypeKind::Scalar)) return lane.source;
  }
  if (Constant* constant = lane.source->as<Constant>()) return builder.module.part(constant, lane.index);
  return lane.source == composite
             ? nullptr
             : builder.add(Op::Extract, composite->type->element, {lane.source}, lane.index);
}

/// `float3(u, v, layer).xy` is `float2(u, v)`. Null unless whole parts fill `type`.
Value* leading_parts(Builder& builder, const Type* type, Value* vector) {
  const Inst* construct = vector->as(Op::Construct);
  if (!construct) return nullptr;
  Value* parts[4];
  size_t count = 0;
  u32 width = 0;
  for (; width < type->count && count < construct->operands.size(); ++count) {
    parts[count] = construct->operands[count].value;
    width += parts[count]->type->count;
  }
  return width == type->count ? builder.construct(type, List<Value*>(parts, count)) : nullptr;
}

Value* fold_swizzle(Builder& builder, const Type* type, Value* vector, u32 packed) {
  bool is_prefix = true;
  for (u32 i = 0; i < type->count; ++i) is_prefix &= lane_of(packed, i) == i;
  if (is_prefix && type == vector->type) return vector;
  if (vector->name) return nullptr;
  if (Value* shorter = is_prefix ? leading_parts(builder, type, vector) : nullptr) return shorter;

  Value* source = trace_lane(vector, lane_of(packed, 0)).source;
  u32 lanes[4];
  for (u32 i = 0; i < type->count; ++i) {
    const Lane lane = trace_lane(vector, lane_of(packed, i));
    if (lane.source != source) return nullptr;
    lanes[i] = lane.index;
  }
  return source == vector ? nullptr : builder.swizzle(source, List<u32>(lanes, type->count));
}

/// Parts that all come from one value are that value, or a swizzle of it.
Value* fold_construct(Builder& builder, const Type* type, List<Value*> parts) {
  if (parts.count() == 1 && parts[0]->type == type) return parts[0];
  if (parts.empty() || parts.count() != type->count) return nullptr;
  Value* source = nullptr;
  bool is_in_order = true;
  u32 lanes[4] = {};
  for (u32 i = 0; i < parts.count(); ++i) {
    const Inst* extract = parts[i]->as(Op::Extract);
    if (!extract || extract->name || (source && extract->operand(0) != source)) return nullptr;
    source = extract->operand(0);
    is_in_order &= extract->immediate == i;
    lanes[i % 4] = extract->immediate;
  }
  if (is_in_order && source->type == type) return source;
  if (!type->is(TypeKind::Vector) || !source->type->is(TypeKind::Vector)) return nullptr;
  return builder.swizzle(source, List<u32>(lanes, parts.size()));
}

/// Floats are left alone: `x + 0` is not `x` when that is minus zero.
Value* fold_identity(Op op, Value* left, Value* right) {
  const Scalar scalar = left->type->scalar;
  if (is_float(scalar)) return nullptr;
  const u64 identity = op == Op::Multiply || op == Op::Divide ? 1 : op == Op::And ? all_ones(scalar) : 0;
  if (is_all(right, identity)) return left;
  if (op == Op::Subtract || op == Op::Divide || op == Op::ShiftLeft || op == Op::ShiftRight) return nullptr;
  if (is_all(left, identity)) return right;
  if (op == Op::Add || op == Op::Xor) return nullptr;
  const u64 absorbing = op == Op::Or ? all_ones(scalar) : 0;
  return is_all(left, absorbing) ? left : is_all(right, absorbing) ? right : nullptr;
}

/// Whether one expression is written twice, with nothing between that could change what it reads.
bool is_same_value(const Value* a, const Value* b) {
  if (a == b) return true;
  if (a->as<Constant>() && b->as<Constant>()) return a->as<Constant>()->equals(*b->as<Constant>());
  const Inst* first = a->as<Inst>();
  const Inst* second = b->as<Inst>();
  if (!first || !second || first->op != second->op || first->immediate != second->immediate ||
      a->type != b->type)
    return false;
  if (first->op == Op::Load) {
    const Inst* between = first->next;
    for (u32 left = kMaxLookBack; between && between != second; between = between->next) {
      if ((between->effects() & (kWrites | kControl)) != 0 || left-- == 0) return false;
    }
    if (!between) return false;
  } else if (!contains(List<Op>{Op::Extract, Op::Index, Op::Swizzle, Op::Access, Op::BufferData},
                       first->op)) {
    return false;
  }
  return is_same_value(first->operand(0), second->operand(0)) &&
         (first->operand_count() == 1 || is_same_value(first->operand(1), second->operand(1)));
}

Value* fold_select(Value* condition, Value* if_true, Value* if_false) {
  if (const Constant* known = condition->as<Constant>()) {
    if (known->is_zero()) return if_false;
    if (known->bits != 0 || is_all(known, 1)) return if_true;
  }
  if (if_true == if_false) return if_true;
  return if_true->type == condition->type && is_all(if_true, 1) && is_all(if_false, 0) ? condition : nullptr;
}

}  // namespace

Value* fold(Builder& builder, Op op, const Type* type, List<Value*> operands, u32 immediate) {
  if (op == Op::Let || op >= Op::Var) return nullptr;
  if ((op == Op::Convert || op == Op::Bitcast) && operands[0]->type == type) return operands[0];
  if (op == Op::Select) {
    if (Value* chosen = fold_select(operands[0], operands[1], operands[2])) return chosen;
  }
  if (Constant* constant = fold_constants(builder.module, op, type, operands, immediate)) return constant;

  switch (op) {
    case Op::Construct: return fold_construct(builder, type, operands);
    case Op::Extract: return fold_extract(builder, operands[0], immediate);
    case Op::Swizzle: return fold_swizzle(builder, type, operands[0], immediate);
    case Op::Index: {
      const Constant* index = operands[1]->as<Constant>();
      if (!index) return nullptr;
      if (index->bits < operands[0]->type->count)
        return builder.extract(operands[0], static_cast<u32>(index->bits));
      return type->has_resource ? nullptr : builder.module.zero(type);
    }
    case Op::Bitcast: {
      const Inst* inner = operands[0]->as(Op::Bitcast);
      return inner && !inner->name ? builder.bitcast(inner->operand(0), type) : nullptr;
    }
    case Op::Convert: {
      // Between integers of one size, there and back changes nothing.
      const Inst* inner = operands[0]->as(Op::Convert);
      const bool undoes = inner && !inner->name && inner->operand(0)->type == type &&
                          is_integer(type->scalar) && is_integer(inner->type->scalar) &&
                          size_of(type->scalar) == size_of(inner->type->scalar);
      return undoes ? inner->operand(0) : nullptr;
    }
    case Op::Equal:
    case Op::NotEqual: {
      // This is how authors test for NaN, and drivers would fold it away.
      if (!is_same_value(operands[0], operands[1]) || !is_float(operands[0]->type->scalar)) return nullptr;
      Value* is_nan = builder.apply(Op::IsNan, {operands[0]});
      return op == Op::Equal ? builder.apply(Op::Not, {is_nan}) : is_nan;
    }
    case Op::Not: {
      const Inst* inner = operands[0]->as(Op::Not);
      return inner && !inner->name ? inner->operand(0) : nullptr;
    }
    case Op::Add:
    case Op::Subtract:
    case Op::Multiply:
    case Op::Divide:
    case Op::And:
    case Op::Or:
    case Op::Xor:
    case Op::ShiftLeft:
    case Op::ShiftRight: return fold_identity(op, operands[0], operands[1]);
    default: return nullptr;
  }
}

Value* refold(Inst* inst, Builder& builder) {
  if (inst->op >= Op::Var) return nullptr;
  Value* few[4];
  const size_t count = inst->operand_count();
  const std::span<Value*> operands =
      count <= std::size(few) ? std::span(few, count) : builder.module.arena.array<Value*>(count);
  for (const Use& use : inst->operands) operands[use.index()] = use.value;
  builder.move_before(inst);
  return fold(builder, inst->op, inst->type, operands, inst->immediate);
}

}  // namespace refract::ir
