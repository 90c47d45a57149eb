#include "ir/passes/define_arithmetic.h"

#include "ir/evaluate.h"
#include "ir/helper_functions.h"
#include "ir/number.h"
#include "ir/range.h"

namespace refract::ir {
namespace {

/// The constant that a target's compiler may see, through copies and constructors; or null.
Constant* known_value(Module& module, Value* value) {
  while (const Inst* copy = value->as(Op::Let)) value = copy->operand(0);
  const Inst* construct = value->as(Op::Construct);
  if (!construct) return value->as<Constant>();
  Constant* parts[4] = {};
  for (u32 i = 0; i < construct->operand_count(); ++i) {
    parts[i] = construct->operand(i)->as(Op::Construct) ? known_value(module, construct->operand(i))
                                                        : constant_of(construct->operand(i));
    if (!parts[i]) return nullptr;
  }
  return evaluate(module, Op::Construct, value->type, List<Constant*>(parts, construct->operand_count()), 0);
}

/// Whether a component is a constant that `matches`. naga judges each, even if the others are not constants.
bool has_constant(Module& module, Value* value, Callback<bool(u64 bits)> matches) {
  while (const Inst* copy = value->as(Op::Let)) value = copy->operand(0);
  if (Constant* constant = value->as<Constant>()) {
    for (u32 i = 0; i < value->type->count; ++i) {
      if (matches(module.part(constant, i)->bits)) return true;
    }
  } else if (const Inst* construct = value->as(Op::Construct)) {
    for (const Use& part : construct->operands) {
      if (has_constant(module, part.value, matches)) return true;
    }
  }
  return false;
}

/// Whether each component of `low` is below that of `high`, or equal to it if that is allowed.
bool is_ordered(Module& module, Value* low, Value* high, bool may_be_equal) {
  Constant* fixed_low = constant_of(low);
  Constant* fixed_high = constant_of(high);
  const bool is_fixed = fixed_low && fixed_high;
  for (u32 i = 0; i < (is_fixed ? low->type->count : 1); ++i) {
    const Range a = range_of(is_fixed ? module.part(fixed_low, i) : low);
    const Range b = range_of(is_fixed ? module.part(fixed_high, i) : high);
    if (a.may_be_nan || b.may_be_nan || a.high > b.low || (a.high == b.low && !may_be_equal)) return false;
  }
  return true;
}

class Definer {
 public:
  Definer(Module& module, const ArithmeticRules& rules)
      : module_(module), rules_(rules), builder_(module), helpers_(module) {}

  void define(Inst* inst) {
    Value* replacement = nullptr;
    builder_.move_before(inst);
    switch (inst->op) {
      case Op::Divide:
      case Op::Remainder: replacement = divide(inst); break;
      case Op::Convert: replacement = convert(inst); break;
      case Op::Min:
      case Op::Max: return put_nan_first(inst);
      case Op::Clamp: replacement = clamp(inst); break;
      case Op::SmoothStep: replacement = smoothstep(inst); break;
      case Op::ShiftLeft:
      case Op::ShiftRight: return mask_shift(inst);
      case Op::Index:
      case Op::Access: return clamp_index(inst);
      default: return;
    }
    if (replacement) inst->replace_with(replacement);
  }

 private:
  Value* divide(const Inst* inst) {
    const Type* type = inst->type;
    Value* divisor = inst->operand(1);
    if (is_float(type->scalar)) return nullptr;
    const bool has_zero = has_constant(module_, divisor, [](u64 bits) { return bits == 0; });
    if (!has_zero && (is_signed(type->scalar) || known_value(module_, divisor) || range_of(divisor).low >= 1))
      return nullptr;
    const auto body = [&](Builder& builder, List<Value*> parameters) {
      Value* is_zero = builder.apply(Op::Equal, {parameters[1], module_.zero(type)});
      Value* one = module_.integer(type, 1);
      Value* safe = is_signed(type->scalar) ? builder.select(is_zero, one, parameters[1])
                                            : builder.apply(Op::Max, {parameters[1], one});
      return builder.select(is_zero, module_.from_bits(type, ~u64{0}),
                            builder.apply(inst->op, {parameters[0], safe}));
    };
    return helpers_.call(builder_, inst->op == Op::Divide ? "divide" : "remainder", {"a", "b"},
                         {inst->operand(0), divisor}, type, body);
  }

  Value* convert(const Inst* inst) {
    const Type* result = inst->type;
    const Scalar scalar = result->scalar;
    Value* source = inst->operand(0);
    if (!is_integer(scalar) || !is_float(source->type->scalar)) return nullptr;
    const double past_highest = static_cast<double>(sign_bit(scalar)) * (is_signed(scalar) ? 1 : 2);
    const double lowest = is_signed(scalar) ? -past_highest : 0;
    const double highest = past_highest * (1 - 0x1p-24);
    if (range_of(source).is_within(rules_.clamps_conversions ? -0x1p127 : lowest, highest)) return nullptr;

    if (source->type->scalar == Scalar::F16) source = builder_.convert(source, Scalar::F32);
    const auto body = [&](Builder& builder, List<Value*> parameters) {
      Value* x = parameters[0];
      const auto number = [&](double value) { return module_.real(x->type, value); };
      Value* inside =
          rules_.clamps_conversions ? x : builder.apply(Op::Clamp, {x, number(lowest), number(highest)});
      Value* is_high = builder.apply(Op::GreaterEqual, {x, number(past_highest)});
      Value* top = module_.from_bits(result, is_signed(scalar) ? sign_bit(scalar) - 1 : ~u64{0});
      Value* converted = builder.select(is_high, top, builder.convert(inside, scalar));
      if (result->count > 1) converted->name = module_.name("saturated");
      if (!is_signed(scalar)) {
        return builder.select(builder.apply(Op::Greater, {x, number(0)}), converted, module_.zero(result));
      }
      return builder.select(builder.apply(Op::IsNan, {x}), module_.zero(result), converted);
    };
    Text stem(module_.arena);
    stem << *module_.types.scalar(scalar) << "_from";
    return helpers_.call(builder_, stem.view(), {"x"}, {source}, result, body);
  }

  /// Direct3D's `min` and `max` ignore a NaN. Some drivers give the second operand if either is one.
  static void put_nan_first(Inst* inst) {
    Value* x = inst->operand(0);
    Value* y = inst->operand(1);
    if (!is_float(inst->type->scalar) || range_of(x).may_be_nan || !range_of(y).may_be_nan) return;
    inst->set_operand(0, y);
    inst->set_operand(1, x);
  }

  Value* clamp(const Inst* inst) {
    if (is_ordered(module_, inst->operand(1), inst->operand(2), true)) return nullptr;
    return builder_.apply(Op::Min,
                          {builder_.apply(Op::Max, {inst->operand(0), inst->operand(1)}), inst->operand(2)});
  }

  Value* smoothstep(const Inst* inst) {
    if (is_ordered(module_, inst->operand(0), inst->operand(1), false)) return nullptr;
    const auto body = [&](Builder& builder, List<Value*> parameters) {
      Value* offset = builder.apply(Op::Subtract, {parameters[2], parameters[0]});
      Value* width = builder.apply(Op::Subtract, {parameters[1], parameters[0]});
      Value* t = builder.apply(Op::Saturate, {builder.apply(Op::Divide, {offset, width})});
      Value* square = builder.apply(Op::Multiply, {t, t});
      Value* twice = builder.apply(Op::Multiply, {module_.real(t->type, 2), t});
      return builder.apply(Op::Multiply,
                           {square, builder.apply(Op::Subtract, {module_.real(t->type, 3), twice})});
    };
    return helpers_.call(builder_, "smoothstep", {"edge0", "edge1", "x"},
                         {inst->operand(0), inst->operand(1), inst->operand(2)}, inst->type, body);
  }

  void mask_shift(Inst* inst) {
    Value* amount = inst->operand(1);
    const u32 longest = width_of(inst->type->scalar) - 1;
    Constant* fixed = known_value(module_, amount);
    const bool is_masked =
        rules_.masks_shifts && !has_constant(module_, amount, [&](u64 bits) { return bits > longest; });
    if (is_masked || range_of(amount).high <= longest) return;
    inst->set_operand(1, builder_.apply(Op::And, {fixed ? fixed : amount, builder_.uint32(longest)}));
  }

  /// Direct3D leaves such an access undefined. It is usually in a branch that never runs.
  void clamp_index(Inst* access) {
    const Constant* index = constant_of(access->operand(1));
    const Type* indexed = access->operand(0)->type;
    const u32 count = access->op == Op::Access ? indexed->element->count : indexed->count;
    if (index && count == 0 && index->bits > INT32_MAX) {
      access->set_operand(1, builder_.uint32(INT32_MAX));
    } else if (index && count > 0 && index->bits >= count) {
      access->set_operand(1, builder_.uint32(count - 1));
    }
  }

  Module& module_;
  const ArithmeticRules& rules_;
  Builder builder_;
  HelperFunctions helpers_;
};

}  // namespace

void define_arithmetic(Module& module, const ArithmeticRules& rules) {
  Definer definer(module, rules);
  for_each_inst(module, [&](Inst* inst) { definer.define(inst); });
}

}  // namespace refract::ir
