#include "ir/passes/emulate_int64.h"

#include "ir/library/int64.hlsl.h"
#include "ir/passes/emulate_numbers.h"

namespace refract::ir {
namespace {

constexpr u32 kWide = bit_of(Scalar::I64) | bit_of(Scalar::U64);

constexpr Error<> kWideAtomic{"wide-atomic", "this target has no 64-bit atomics"};

bool is_wide(const Type* type) { return (type->scalars & kWide) != 0; }

bool depends_on_sign(Op op) {
  return op == Op::Divide || op == Op::Remainder || op == Op::ShiftRight || op == Op::Less || op == Op::Abs ||
         op == Op::Sign || op == Op::FirstBitHigh;
}

/// Builds operations on single 64-bit integers from operations on their pairs of words.
class Pairs {
 public:
  explicit Pairs(Builder& builder) : builder_(builder), pair_type_(builder.types.vector(Scalar::U32, 2)) {}

  Value* apply(Op op, List<Value*> operands) {
    Value* a = operands[0];
    Value* b = operands.back();
    switch (op) {
      case Op::Select: return join(builder_.select(a, split(operands[1]), split(b)), b->type);
      case Op::Not: return join(builder_.apply(op, {split(a)}), a->type);
      case Op::And:
      case Op::Or:
      case Op::Xor: return join(builder_.apply(op, {split(a), split(b)}), a->type);
      case Op::Equal: return builder_.all(builder_.apply(op, {split(a), split(b)}));
      case Op::NotEqual: return builder_.any(builder_.apply(op, {split(a), split(b)}));
      case Op::Greater: return apply(Op::Less, {b, a});
      case Op::LessEqual: return builder_.apply(Op::Not, {apply(Op::Less, {b, a})});
      case Op::GreaterEqual: return builder_.apply(Op::Not, {apply(Op::Less, {a, b})});
      case Op::Min: return apply(Op::Select, {apply(Op::Less, {a, b}), a, b});
      case Op::Max: return apply(Op::Select, {apply(Op::Less, {a, b}), b, a});
      case Op::Clamp: return apply(Op::Min, {apply(Op::Max, {a, operands[1]}), b});
      default: break;
    }
    const bool is_signed_op = is_signed(a->type->scalar) && depends_on_sign(op);
    if (op == Op::Abs && !is_signed_op) return a;
    const Constant* amount = op == Op::ShiftLeft || op == Op::ShiftRight ? b->as<Constant>() : nullptr;
    if (amount && !is_signed_op) return join(shift(op, split(a), amount->bits % 64), a->type);
    Value* arguments[] = {split(a), is_wide(b->type) ? split(b) : b};
    Value* result = call(is_signed_op, info(op).text, List<Value*>(arguments, operands.size()));
    return result->type == pair_type_ ? join(result, a->type) : result;
  }

  Value* convert(Value* value, Scalar to) {
    const Scalar from = value->type->scalar;
    if (is_wide(value->type)) {
      if (to == Scalar::Bool) return apply(Op::NotEqual, {value, builder_.module.zero(value->type)});
      return builder_.convert(
          is_float(to) ? call(is_signed(from), "to_f32", {split(value)}) : builder_.extract(split(value), 0),
          to);
    }
    const Type* type = builder_.types.scalar(to);
    if (is_float(from))
      return join(call(is_signed(to), "from_f32", {builder_.convert(value, Scalar::F32)}), type);
    if (is_signed(from)) return join(call(true, "from_i32", {builder_.convert(value, Scalar::I32)}), type);
    return join(builder_.resize(builder_.convert(value, Scalar::U32), 2), type);
  }

  /// Between two 64-bit integers and four words.
  Value* bitcast(Value* value, const Type* type) {
    const Type* words_type = builder_.types.vector(Scalar::U32, 4);
    if (is_wide(value->type)) {
      Value* words = builder_.construct(
          words_type, {split(builder_.extract(value, 0)), split(builder_.extract(value, 1))});
      return builder_.bitcast(words, type);
    }
    Value* words = builder_.bitcast(value, words_type);
    return builder_.construct_each(
        type, [&](u32 i) { return join(builder_.swizzle(words, {2 * i, 2 * i + 1}), type->element); });
  }

 private:
  Value* split(Value* wide) { return builder_.bitcast(wide, pair_type_); }
  Value* join(Value* pair, const Type* type) { return builder_.bitcast(pair, type); }

  Value* call(bool is_signed_op, string_view operation, List<Value*> arguments) {
    const string_view name = format(builder_.module.arena, "{}64_{}", is_signed_op ? 'i' : 'u', operation);
    return call_library(builder_, kInt64Library, name, arguments);
  }

  /// A known amount needs no call, which matters since that is how words are packed and unpacked.
  Value* shift(Op op, Value* pair, u32 amount) {
    if (amount == 0) return pair;
    const bool is_left = op == Op::ShiftLeft;
    Value* giver = builder_.extract(pair, is_left ? 0 : 1);
    Value* given = builder_.apply(op, {giver, builder_.uint32(amount % 32)});
    Value* vacated = builder_.uint32(0);
    if (amount < 32) {
      vacated = given;
      Value* kept = builder_.apply(op, {builder_.extract(pair, is_left ? 1 : 0), builder_.uint32(amount)});
      Value* carried =
          builder_.apply(is_left ? Op::ShiftRight : Op::ShiftLeft, {giver, builder_.uint32(32 - amount)});
      given = builder_.apply(Op::Or, {kept, carried});
    }
    return builder_.construct(pair_type_, {is_left ? vacated : given, is_left ? given : vacated});
  }

  Builder& builder_;
  const Type* pair_type_;
};

/// A vector becomes an array, which is built from single elements and has no swizzles.
Value* gather(Builder& builder, const Inst* inst) {
  Value* components[4];
  u32 count = 0;
  while (count < inst->type->count) {
    if (inst->op == Op::Swizzle) {
      components[count] = builder.extract(inst->operand(0), lane_of(inst->immediate, count));
      ++count;
      continue;
    }
    for (const Use& part : inst->operands) {
      for (u32 i = 0; i < part.value->type->count; ++i) components[count++] = builder.extract(part.value, i);
    }
  }
  return builder.add(Op::Construct, inst->type, List<Value*>(components, count));
}

Value* scatter(Builder& builder, const Inst* inst) {
  Inst* store = nullptr;
  for (u32 i = 0; i < inst->operand(1)->type->count; ++i) {
    Value* component = builder.extract(inst->operand(1), i);
    store = builder.store(builder.access(inst->operand(0), lane_of(inst->immediate, i)), component);
  }
  return store;
}

Value* rewrite(Builder& builder, Inst* inst) {
  const Op op = inst->op;
  if (op == Op::Swizzle || (op == Op::Construct && inst->type->is(TypeKind::Vector)))
    return gather(builder, inst);
  if (op == Op::StoreSwizzle) return scatter(builder, inst);
  if (is_atomic(op)) builder.module.context.diagnostics.report(inst->loc, kWideAtomic);
  if (op > Op::FaceForward || (only_moves(op) && op != Op::Select)) return nullptr;

  Pairs pairs(builder);
  Value* first = inst->operand(0);
  if (op == Op::Dot)
    return expand_dot(builder, inst,
                      [&](Op step, List<Value*> operands) { return pairs.apply(step, operands); });
  if ((op == Op::Convert || op == Op::Bitcast) && is_wide(first->type) && is_wide(inst->type)) return nullptr;
  if (op == Op::Bitcast) {
    const bool is_one_pair = size_of(inst->type->scalar) * inst->type->count == 8;
    return is_one_pair ? nullptr : pairs.bitcast(first, inst->type);
  }
  return by_component(builder, inst, [&](List<Value*> operands) {
    return op == Op::Convert ? pairs.convert(operands[0], inst->type->scalar) : pairs.apply(op, operands);
  });
}

}  // namespace

void emulate_int64(Module& module) {
  if (!module.types.uses(Scalar::I64) && !module.types.uses(Scalar::U64)) return;
  if (!check_interface(module, kWide)) return;
  rewrite_operations(module, kWide, &rewrite);
  replace_scalars(
      module, kWide, [&](Scalar) { return module.types.vector(Scalar::U32, 2); },
      [&](Constant* constant, const Type* pair) {
        return module.composite(pair, {module.from_bits(pair->element, constant->bits),
                                       module.from_bits(pair->element, constant->bits >> 32)});
      });
}

}  // namespace refract::ir
