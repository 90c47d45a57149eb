#include "ir/texture_queries.h"
#include "sema/intrinsic_expansions.h"

namespace refract::sema::expand {

using ir::Builder;
using ir::Op;
using ir::Value;

namespace {

Value* number_like(Builder& b, const Value* like, double value) { return b.module.real(like->type, value); }
bool is_matrix(const Value* value) { return value->type->is(ir::TypeKind::Matrix); }
bool is_scalar(const Value* value) { return value->type->is(ir::TypeKind::Scalar); }

Value* dot_product(Builder& b, Value* left, Value* right) {
  const ir::Scalar scalar = left->type->scalar;
  if (!is_scalar(left) && (ir::size_of(scalar) == 4 || scalar == ir::Scalar::F16)) {
    return b.emit(Op::Dot, b.types.scalar(scalar), {left, right});
  }
  Value* products = b.apply(Op::Multiply, {left, right});
  return fold(b, Op::Add, left->type->count, [&](u32 i) { return b.extract(products, i); });
}

Value* scale(Builder& b, Value* value, Value* factor) {
  if (value->type->is_native_matrix()) return b.emit(Op::MatrixScale, value->type, {value, factor});
  return b.construct_each(value->type,
                          [&](u32 i) { return b.apply(Op::Multiply, {b.extract(value, i), factor}); });
}

Value* row_times_matrix(Builder& b, Value* row, Value* matrix) {
  return fold(b, Op::Add, matrix->type->count,
              [&](u32 i) { return b.apply(Op::Multiply, {b.extract(row, i), b.extract(matrix, i)}); });
}

bool is_everywhere(ir::Module& module, Value* value, double wanted) {
  const ir::Constant* constant = ir::constant_of(value);
  return constant && constant->equals(*module.real(value->type, wanted));
}

}  // namespace

Value* fold(Builder& b, Op op, u32 count, Callback<Value*(u32)> term) {
  Value* total = term(0);
  for (u32 i = 1; i < count; ++i) total = b.apply(op, {total, term(i)});
  return total;
}

Value* fold_rows(Builder& b, Op op, Value* value, Callback<Value*(Value*)> term) {
  if (!is_matrix(value)) return term(value);
  return fold(b, op, value->type->count, [&](u32 i) { return term(b.extract(value, i)); });
}

Value* abs(const Site& x) {
  return ir::is_unsigned(x.result->scalar) ? x[0] : x.builder.apply(Op::Abs, x.inputs);
}

Value* sign(const Site& x) {
  Builder& b = x.builder;
  const bool is_unsigned = ir::is_unsigned(x[0]->type->scalar);
  return b.convert(is_unsigned ? b.convert(x[0], ir::Scalar::Bool) : b.apply(Op::Sign, x.inputs),
                   ir::Scalar::I32);
}

Value* pow(const Site& x) {
  // DXC squares by multiplying, so shaders rely on that for negative bases.
  if (is_everywhere(x.builder.module, x[1], 2)) return x.builder.apply(Op::Multiply, {x[0], x[0]});
  return x.builder.apply(Op::Pow, x.inputs);
}

Value* mad(const Site& x) {
  Builder& b = x.builder;
  const ir::Scalar scalar = x.result->scalar;
  if (scalar == ir::Scalar::F32 || scalar == ir::Scalar::F16) return b.apply(Op::Fma, x.inputs);
  return b.apply(Op::Add, {b.apply(Op::Multiply, {x[0], x[1]}), x[2]});
}

Value* rcp(const Site& x) { return x.builder.apply(Op::Divide, {number_like(x.builder, x[0], 1), x[0]}); }

Value* log10(const Site& x) {
  constexpr double kLog10Of2 = 0.30102999566398120;
  Builder& b = x.builder;
  return b.apply(Op::Multiply, {b.apply(Op::Log2, x.inputs), number_like(b, x[0], kLog10Of2)});
}

Value* ldexp(const Site& x) {
  return x.builder.apply(Op::Multiply, {x[0], x.builder.apply(Op::Exp2, {x[1]})});
}

Value* frexp(const Site& x) {
  Builder& b = x.builder;
  Value* bits = b.bitcast(b.convert(x[0], ir::Scalar::F32), ir::Scalar::U32);
  Value* biased = b.apply(Op::And, {b.apply(Op::ShiftRight, {bits, b.uint32(23)}), b.uint32(0xff)});
  Value* part = nullptr;
  if (x.output == 0) {
    Value* sign_and_fraction = b.apply(Op::And, {bits, b.uint32(0x807fffff)});
    part = b.bitcast(b.apply(Op::Or, {sign_and_fraction, b.uint32(0x3f000000)}), ir::Scalar::F32);
  } else {
    part = b.apply(Op::Subtract, {b.convert(biased, ir::Scalar::F32), b.float32(126)});
  }
  // Direct3D takes a denormal for zero.
  Value* is_zero = b.apply(Op::Equal, {biased, b.uint32(0)});
  return b.convert(b.select(is_zero, b.module.zero(part->type), part), x.result->scalar);
}

Value* modf(const Site& x) {
  Value* whole = x.builder.apply(Op::Trunc, x.inputs);
  return x.output == 0 ? x.builder.apply(Op::Subtract, {x[0], whole}) : whole;
}

Value* sincos(const Site& x) { return x.builder.apply(x.output == 1 ? Op::Sin : Op::Cos, x.inputs); }

Value* is_finite(const Site& x) {
  Builder& b = x.builder;
  return b.apply(Op::Not, {b.apply(Op::Or, {b.apply(Op::IsNan, x.inputs), b.apply(Op::IsInf, x.inputs)})});
}

Value* is_normal(const Site& x) {
  Builder& b = x.builder;
  const double least = x[0]->type->scalar == ir::Scalar::F16 ? 0x1p-14 : 0x1p-126;
  Value* is_large = b.apply(Op::GreaterEqual, {b.apply(Op::Abs, x.inputs), number_like(b, x[0], least)});
  return b.apply(Op::And, {is_finite(x), is_large});
}

Value* dot(const Site& x) { return dot_product(x.builder, x[0], x[1]); }

Value* length(const Site& x) {
  return x.builder.emit(is_scalar(x[0]) ? Op::Abs : Op::Length, x.result, x.inputs);
}

Value* distance(const Site& x) {
  Builder& b = x.builder;
  if (is_scalar(x[0])) return b.apply(Op::Abs, {b.apply(Op::Subtract, x.inputs)});
  return b.emit(Op::Distance, x.result, x.inputs);
}

/// An operation that targets have only on vectors. A scalar is a vector along the first axis.
Value* on_vectors(const Site& x) {
  Builder& b = x.builder;
  if (!is_scalar(x[0])) return b.emit(x.intrinsic.op, x.result, x.inputs);
  Value* vectors[3];
  for (u32 i = 0; i < x.inputs.count(); ++i) {
    vectors[i] = x.intrinsic.signature.parameters[i].width == 0 ? b.resize(x[i], 2) : x[i];
  }
  return b.extract(b.emit(x.intrinsic.op, vectors[0]->type, {vectors, x.inputs.size()}), 0);
}

Value* lit(const Site& x) {
  Builder& b = x.builder;
  Value* zero = number_like(b, x[0], 0);
  Value* one = number_like(b, x[0], 1);
  Value* faces_away = b.apply(Op::Less, {x[0], zero});
  Value* is_dull = b.apply(Op::Or, {faces_away, b.apply(Op::Less, {x[1], zero})});
  Value* diffuse = b.select(faces_away, zero, x[0]);
  return b.construct(x.result, {one, diffuse, b.select(is_dull, zero, b.apply(Op::Pow, {x[1], x[2]})), one});
}

Value* dst(const Site& x) {
  Builder& b = x.builder;
  Value* product = b.apply(Op::Multiply, {b.extract(x[0], 1), b.extract(x[1], 1)});
  return b.construct(x.result,
                     {b.module.integer(product->type, 1), product, b.extract(x[0], 2), b.extract(x[1], 3)});
}

Value* reduce_bools(const Site& x) {
  Builder& b = x.builder;
  Value* row = fold_rows(b, x.intrinsic.op, x[0], [](Value* bools) { return bools; });
  return x.intrinsic.op == Op::And ? b.all(row) : b.any(row);
}

Value* clip(const Site& x) {
  Builder& b = x.builder;
  Value* is_negative = fold_rows(
      b, Op::Or, x[0], [&](Value* row) { return b.apply(Op::Less, {row, b.module.zero(row->type)}); });
  b.if_then(b.any(is_negative), [&] { b.add(Op::Discard, nullptr, {}); });
  return nullptr;
}

Value* mul(const Site& x) {
  Builder& b = x.builder;
  Value* left = x[0];
  Value* right = x[1];
  if (!is_matrix(left) && !is_matrix(right)) {
    return is_scalar(left) || is_scalar(right) ? b.apply(Op::Multiply, x.inputs)
                                               : dot_product(b, left, right);
  }
  // A one-wide vector is a scalar here too, but its product with a matrix is no matrix.
  if (x.result->is(ir::TypeKind::Matrix) && (is_scalar(left) || is_scalar(right))) {
    return is_scalar(left) ? scale(b, right, left) : scale(b, left, right);
  }
  const auto is_native = [](const Value* side) { return !is_matrix(side) || side->type->is_native_matrix(); };
  if (is_native(left) && is_native(right)) return b.emit(Op::MatrixMultiply, x.result, x.inputs);
  if (!is_matrix(left)) return row_times_matrix(b, left, right);
  return b.construct_each(x.result, [&](u32 i) {
    Value* row = b.extract(left, i);
    return is_matrix(right) ? row_times_matrix(b, row, right) : dot_product(b, row, right);
  });
}

Value* transpose(const Site& x) {
  Builder& b = x.builder;
  if (x.result->is_native_matrix()) return b.emit(Op::Transpose, x.result, x.inputs);
  return b.construct_each(x.result, [&](u32 column) {
    return b.construct_each(x.result->element,
                            [&](u32 row) { return b.extract(b.extract(x[0], row), column); });
  });
}

Value* determinant(const Site& x) {
  if (x[0]->type->count == 1) return x.builder.extract(x[0], 0);
  return x.builder.emit(Op::Determinant, x.result, x.inputs);
}

/// Of the sample that the last argument names.
Value* target_sample_position(const Site& x) {
  Builder& b = x.builder;
  return ir::sample_position(b, b.add(Op::TargetSamples, b.types.uint32(), {}), x.inputs.back());
}

Value* evaluate_at_sample(const Site& x) {
  return x.builder.add(Op::Interpolate, x.result, {x[0], target_sample_position(x)});
}

/// Offsets are signed four-bit sixteenths of a pixel.
Value* evaluate_snapped(const Site& x) {
  Builder& b = x.builder;
  Value* sixteenths = b.apply(Op::ShiftRight, {b.apply(Op::ShiftLeft, {x[1], b.uint32(28)}), b.uint32(28)});
  Value* offset = b.apply(Op::Multiply, {b.convert(sixteenths, ir::Scalar::F32), b.float32(1.0F / 16)});
  return b.add(Op::Interpolate, x.result, {x[0], offset});
}

}  // namespace refract::sema::expand
