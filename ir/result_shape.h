#pragma once

#include "ir/op.h"
#include "ir/type.h"

namespace refract::ir {

/// What an arithmetic operation gives: one scalar, or one for each of its first operand's.
struct ResultShape {
  Scalar scalar;
  bool is_scalar = false;
};

constexpr ResultShape result_shape(Op op, Scalar operand) {
  switch (op) {
    case Op::IsNan:
    case Op::IsInf: return {Scalar::Bool};
    case Op::CountBits:
    case Op::FirstBitLow:
    case Op::FirstBitHigh:
    case Op::F32ToF16: return {Scalar::U32};
    case Op::F16ToF32: return {Scalar::F32};
    case Op::Any:
    case Op::All:
    case Op::Dot:
    case Op::Length:
    case Op::Distance:
    case Op::Determinant: return {operand, true};
    default: return {is_comparison(op) ? Scalar::Bool : operand};
  }
}

}  // namespace refract::ir
