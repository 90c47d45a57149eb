#include "backends/msl/legalize_operations.h"

#include <numbers>

#include "ir/helper_functions.h"
#include "ir/number.h"
#include "ir/passes/emulate_numbers.h"
#include "ir/range.h"

namespace refract::msl {

using namespace ir;

namespace {

/// It differs from its meaning only for zero, where its result is not used.
constexpr Native kTrailingZeros{"ctz", kPure, Op::FirstBitLow};

Value* negated_if_negative(Builder& b, List<Value*> in) {
  return b.apply(Op::Max, {in[0], b.apply(Op::Negate, in)});
}

Value* first_bit_low(Builder& b, List<Value*> in) {
  Value* count = b.convert(b.native(kTrailingZeros, in[0]->type, in), Scalar::U32);
  return b.select(b.apply(Op::Equal, {in[0], b.module.zero(in[0]->type)}), b.module.integer(count->type, -1),
                  count);
}

/// With no such bit, the difference wraps to all ones.
Value* first_bit_high(Builder& b, List<Value*> in) {
  const Type* type = in[0]->type;
  Value* bits = is_signed(type->scalar) ? b.apply(Op::Max, {in[0], b.apply(Op::Not, in)}) : in[0];
  const string_view spelling = format(b.module.arena, "({}u - $T(clz($0)))", width_of(type->scalar) - 1);
  return b.native({spelling, kPure, Op::FirstBitHigh}, b.types.with_scalar(type, Scalar::U32), {bits});
}

/// The specification has Metal's `reflect` normalize the normal, which Direct3D's does not.
Value* reflection(Builder& b, List<Value*> in) {
  const Type* scalar = in[0]->type->element;
  Value* twice = b.apply(Op::Multiply, {b.module.real(scalar, 2), b.emit(Op::Dot, scalar, in)});
  return b.apply(Op::Subtract, {in[0], b.apply(Op::Multiply, {twice, in[1]})});
}

/// Metal's `mix` is undefined for a factor outside 0 to 1.
Value* extrapolation(Builder& b, List<Value*> in) {
  return b.apply(Op::Add, {in[0], b.apply(Op::Multiply, {b.apply(Op::Subtract, {in[1], in[0]}), in[2]})});
}

Value* remainder_by_quotient(Builder& b, List<Value*> in) {
  return b.apply(Op::Subtract, {in[0], b.apply(Op::Multiply, {b.apply(Op::Divide, in), in[1]})});
}

/// Divides by one in place of zero, and where the quotient would overflow.
Value* guarded_division(Builder& b, Op op, List<Value*> in) {
  const Type* type = in[0]->type;
  const auto equals = [&](Value* value, u64 bits) {
    return b.apply(Op::Equal, {value, b.module.from_bits(type, bits)});
  };
  Value* is_zero = b.let(equals(in[1], 0), b.module.name("is_zero"));
  Value* overflows =
      b.apply(Op::And, {equals(in[0], sign_bit(type->scalar)), equals(in[1], all_ones(type->scalar))});
  Value* divisor = b.let(b.select(b.apply(Op::Or, {is_zero, overflows}), b.module.integer(type, 1), in[1]),
                         b.module.name("divisor"));
  Value* result =
      op == Op::Divide ? b.apply(op, {in[0], divisor}) : remainder_by_quotient(b, {in[0], divisor});
  return b.select(is_zero, b.module.integer(type, -1), result);
}

class Legalizer {
 public:
  explicit Legalizer(Module& module) : module_(module), b_(module), helpers_(module) {}

  void legalize(Inst* inst) {
    if (inst->op == Op::Var && inst->operands.empty())
      module_.set_operands(inst, {module_.zero(inst->type->element)});
    if (inst->op < Op::Add || inst->op > Op::FaceForward) return;
    b_.move_before(inst);
    if (Value* replacement = replacement_for(inst)) inst->replace_with(replacement);
  }

 private:
  Value* replacement_for(const Inst* inst) {
    Value* x = inst->operand(0);
    const Scalar scalar = x->type->scalar;
    const auto scaled = [&](double factor) {
      return b_.apply(Op::Multiply, {x, module_.real(x->type, factor)});
    };
    switch (inst->op) {
      case Op::Divide:
      case Op::Remainder: return is_signed(scalar) ? divide_signed(inst) : nullptr;
      case Op::Abs:
        if (is_float(scalar) || range_of(x).low > -static_cast<double>(sign_bit(scalar)))
          return is_signed(scalar) || is_float(scalar) ? nullptr : x;
        return call("abs", {"x"}, inst, &negated_if_negative);
      case Op::Sign:
        return is_float(scalar)
                   ? nullptr
                   : b_.apply(Op::Clamp, {x, module_.integer(x->type, -1), module_.integer(x->type, 1)});
      case Op::Degrees: return scaled(180 / std::numbers::pi);
      case Op::Radians: return scaled(std::numbers::pi / 180);
      case Op::FirstBitLow: return call("first_bit_low", {"x"}, inst, &first_bit_low);
      case Op::FirstBitHigh: return call("first_bit_high", {"x"}, inst, &first_bit_high);
      case Op::Lerp:
        return range_of(inst->operand(2)).is_within(0, 1)
                   ? nullptr
                   : call("lerp", {"x", "y", "s"}, inst, &extrapolation);
      case Op::Reflect: return call("reflect", {"incident", "normal"}, inst, &reflection);
      case Op::F32ToF16: return b_.convert(b_.bitcast(b_.convert(x, Scalar::F16), Scalar::U16), Scalar::U32);
      case Op::F16ToF32: return b_.convert(b_.bitcast(b_.convert(x, Scalar::U16), Scalar::F16), Scalar::F32);
      case Op::Dot:
        if (is_float(scalar)) return nullptr;
        return expand_dot(b_, inst, [&](Op op, List<Value*> operands) { return b_.apply(op, operands); });
      default: break;
    }
    const bool orders =
        (inst->op >= Op::Less && inst->op <= Op::GreaterEqual) || inst->op == Op::Min || inst->op == Op::Max;
    if (!orders || scalar != Scalar::Bool) return nullptr;
    return b_.convert(
        b_.apply(inst->op, {b_.convert(x, Scalar::U32), b_.convert(inst->operand(1), Scalar::U32)}), scalar);
  }

  Value* divide_signed(const Inst* inst) {
    const Range divisor = range_of(inst->operand(1));
    if (divisor.low < 1 && divisor.high > -2) {
      return call(inst->op == Op::Divide ? "quotient" : "modulo", {"a", "b"}, inst,
                  [&](Builder& b, List<Value*> in) { return guarded_division(b, inst->op, in); });
    }
    if (inst->op == Op::Divide || (divisor.low >= 1 && range_of(inst->operand(0)).low >= 0)) return nullptr;
    return call("remainder", {"a", "b"}, inst, &remainder_by_quotient);
  }

  Value* call(string_view stem, List<string_view> names, const Inst* inst, HelperFunctions::Body body) {
    Value* operands[3] = {};
    for (u32 i = 0; i < names.count(); ++i) operands[i] = inst->operand(i);
    return helpers_.call(b_, stem, names, {operands, names.size()}, inst->type, body);
  }

  Module& module_;
  Builder b_;
  HelperFunctions helpers_;
};

}  // namespace

void legalize_operations(Module& module) {
  Legalizer legalizer(module);
  for_each_inst(module, [&](Inst* inst) { legalizer.legalize(inst); });
}

}  // namespace refract::msl
