#include "ir/range.h"

#include <limits>

#include "ir/number.h"

namespace refract::ir {
namespace {

constexpr u32 kMaxDepth = 6;
constexpr double kInfinity = std::numeric_limits<double>::infinity();
/// Covers the rounding of one operation in the narrowest float.
constexpr double kSlack = 1.01;

Range whole(Scalar scalar) {
  if (is_float(scalar)) return {-kInfinity, kInfinity, true};
  if (!is_signed(scalar)) return {0, static_cast<double>(all_ones(scalar))};
  return {-static_cast<double>(sign_bit(scalar)), static_cast<double>(sign_bit(scalar) - 1)};
}

Range joined(const Range& a, const Range& b) {
  return {min(a.low, b.low), max(a.high, b.high), a.may_be_nan || b.may_be_nan};
}

Range of_constant(const Constant* value) {
  if (!value->parts.empty()) {
    Range range = of_constant(value->parts[0]);
    for (const Constant* part : value->parts) range = joined(range, of_constant(part));
    return range;
  }
  const Scalar scalar = value->type->scalar;
  const double number = is_float(scalar)    ? value->real()
                        : is_signed(scalar) ? static_cast<double>(value->integer())
                                            : static_cast<double>(value->bits);
  return number == number ? Range{number, number} : whole(scalar);
}

/// An exact result's bounds, once it has been rounded or has wrapped.
Range fitted(Range exact, Scalar scalar) {
  if (!is_float(scalar)) {
    const Range limits = whole(scalar);
    return exact.is_within(max(limits.low, -0x1p52), min(limits.high, 0x1p52)) ? exact : limits;
  }
  const double largest = scalar == Scalar::F16 ? 6e4 : 1e38;
  if (!exact.is_within(-largest, largest)) return whole(scalar);
  return {exact.low * (exact.low < 0 ? kSlack : 1 / kSlack),
          exact.high * (exact.high > 0 ? kSlack : 1 / kSlack)};
}

// Direct3D's minimum and maximum give the operand that is not NaN.
Range least(const Range& a, const Range& b) {
  const double high = a.may_be_nan   ? (b.may_be_nan ? kInfinity : b.high)
                      : b.may_be_nan ? a.high
                                     : min(a.high, b.high);
  return {min(a.low, b.low), high, a.may_be_nan && b.may_be_nan};
}
Range negated(const Range& a) { return {-a.high, -a.low, a.may_be_nan}; }
Range greatest(const Range& a, const Range& b) { return negated(least(negated(a), negated(b))); }

Range arithmetic(Op op, Scalar scalar, const Range& a, const Range& b) {
  if (!a.is_within(-1e38, 1e38) || !b.is_within(-1e38, 1e38)) return whole(scalar);
  switch (op) {
    case Op::Add: return fitted({a.low + b.low, a.high + b.high}, scalar);
    case Op::Subtract: return fitted({a.low - b.high, a.high - b.low}, scalar);
    case Op::Multiply: {
      const double corners[] = {a.low * b.low, a.low * b.high, a.high * b.low, a.high * b.high};
      Range range{corners[0], corners[0]};
      for (const double corner : corners) range = joined(range, {corner, corner});
      return fitted(range, scalar);
    }
    case Op::Divide: return a.low >= 0 && b.low >= 1 ? fitted({0, a.high / b.low}, scalar) : whole(scalar);
    default: break;
  }
  if (is_float(scalar)) return whole(scalar);
  if (op == Op::And && (a.low >= 0 || b.low >= 0)) {
    return {0, min(a.low >= 0 ? a.high : kInfinity, b.low >= 0 ? b.high : kInfinity)};
  }
  if (a.low < 0 || b.low < 0) return whole(scalar);
  if (op == Op::Or) return {max(a.low, b.low), min(a.high + b.high, whole(scalar).high)};
  if (op == Op::Remainder && b.low >= 1) return {0, min(a.high, b.high - 1)};
  if (op == Op::ShiftRight && b.high < width_of(scalar)) {
    return {0, a.high / static_cast<double>(u64{1} << static_cast<u32>(b.low))};
  }
  if (op == Op::ShiftLeft && b.high < width_of(scalar)) {
    return fitted({a.low, a.high * static_cast<double>(u64{1} << static_cast<u32>(b.high))}, scalar);
  }
  return whole(scalar);
}

Range bounded(Value* value, u32 depth) {
  const Scalar scalar = value->type->scalar;
  if (const Constant* constant = constant_of(value)) return of_constant(constant);
  const Inst* inst = value->as<Inst>();
  if (!inst || depth == kMaxDepth) return whole(scalar);
  const auto operand = [&](u32 index) { return bounded(inst->operand(index), depth + 1); };
  switch (inst->op) {
    case Op::Let:
    case Op::Swizzle: return operand(0);
    case Op::Extract: return inst->operand(0)->type->is(TypeKind::Vector) ? operand(0) : whole(scalar);
    case Op::Construct: {
      Range range = operand(0);
      for (u32 i = 1; i < inst->operand_count(); ++i) range = joined(range, operand(i));
      return range;
    }
    case Op::Select: return joined(operand(1), operand(2));
    case Op::Convert: {
      if (scalar == Scalar::Bool) return whole(scalar);
      const Range range = operand(0);
      const bool truncates = is_float(inst->operand(0)->type->scalar) && !is_float(scalar);
      return fitted(truncates ? joined(range, {0, 0}) : range, scalar);
    }
    case Op::Negate: return fitted(negated(operand(0)), scalar);
    case Op::Min: return least(operand(0), operand(1));
    case Op::Max: return greatest(operand(0), operand(1));
    case Op::Clamp: return least(greatest(operand(0), operand(1)), operand(2));
    case Op::Floor:
    case Op::Ceil:
    case Op::Round:
    case Op::Trunc: {
      const Range range = operand(0);
      return {range.low >= 0 ? 0 : range.low - 1, range.high + 1, range.may_be_nan};
    }
    case Op::Saturate:
    case Op::Step: return {0, 1};
    case Op::Sign: return {-1, 1};
    case Op::CountBits: return {0, 64};
    default: break;
  }
  const bool is_binary = inst->op >= Op::Add && inst->op <= Op::ShiftRight;
  return is_binary && scalar != Scalar::Bool ? arithmetic(inst->op, scalar, operand(0), operand(1))
                                             : whole(scalar);
}

}  // namespace

Range range_of(Value* value) { return bounded(value, 0); }

}  // namespace refract::ir
