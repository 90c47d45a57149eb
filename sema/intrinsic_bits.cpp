#include "sema/intrinsic_expansions.h"

namespace refract::sema::expand {

using ir::Builder;
using ir::Op;
using ir::Value;

namespace {

Value* words(Builder& b, u32 x, u32 y, u32 z, u32 w) {
  return b.construct(b.types.vector(ir::Scalar::U32, 4),
                     {b.uint32(x), b.uint32(y), b.uint32(z), b.uint32(w)});
}

/// The four bytes of a `u32`, lowest first, as `i32`s or `u32`s.
Value* bytes_of(Builder& b, Value* word, bool is_signed) {
  Value* raised = b.apply(Op::ShiftLeft, {b.splat(word, 4), words(b, 24, 16, 8, 0)});
  return b.apply(Op::ShiftRight, {is_signed ? b.bitcast(raised, ir::Scalar::I32) : raised, b.uint32(24)});
}

bool has_flag(const Site& x, ByteFlag flag) { return (x.intrinsic.detail & flag) != 0; }

}  // namespace

Value* identity(const Site& x) { return x[0]; }

Value* bitcast(const Site& x) { return x.builder.bitcast(x[0], x.result); }

Value* as_double(const Site& x) {
  Builder& b = x.builder;
  return b.construct_each(x.result, [&](u32 i) {
    Value* halves = b.construct(b.types.vector(ir::Scalar::U32, 2), {b.extract(x[0], i), b.extract(x[1], i)});
    return b.bitcast(halves, b.types.scalar(ir::Scalar::F64));
  });
}

Value* double_to_words(const Site& x) {
  Builder& b = x.builder;
  return b.construct_each(x.result, [&](u32 i) {
    return b.extract(b.bitcast(b.extract(x[0], i), b.types.vector(ir::Scalar::U32, 2)), x.output - 1);
  });
}

Value* color_to_bytes(const Site& x) {
  Builder& b = x.builder;
  return b.convert(b.apply(Op::Multiply, {b.swizzle(x[0], {2, 1, 0, 3}), b.float32(255.001953F)}),
                   ir::Scalar::I32);
}

Value* add_uint64(const Site& x) {
  Builder& b = x.builder;
  Value* sums = b.apply(Op::Add, x.inputs);
  Value* carries = b.convert(b.apply(Op::Less, {sums, x[0]}), ir::Scalar::U32);
  return b.construct_each(x.result, [&](u32 i) {
    Value* sum = b.extract(sums, i);
    return i % 2 == 0 ? sum : b.apply(Op::Add, {sum, b.extract(carries, i - 1)});
  });
}

/// Sums how far each byte of the reference that is not zero is from those of the source, at four alignments.
Value* msad4(const Site& x) {
  Builder& b = x.builder;
  Value* reference = bytes_of(b, x[0], false);
  Value* counted = b.apply(Op::Min, {reference, b.uint32(1)});
  Value* source[] = {bytes_of(b, b.extract(x[1], 0), false), bytes_of(b, b.extract(x[1], 1), false)};
  Value* sums = b.construct_each(x.result, [&](u32 start) {
    Value* window = b.construct_each(
        x.result, [&](u32 i) { return b.extract(source[(start + i) / 4], (start + i) % 4); });
    Value* gaps =
        b.apply(Op::Subtract, {b.apply(Op::Max, {reference, window}), b.apply(Op::Min, {reference, window})});
    return b.emit(Op::Dot, b.types.uint32(), {gaps, counted});
  });
  return b.apply(Op::Add, {x[2], sums});
}

Value* dot4add(const Site& x) {
  Builder& b = x.builder;
  const bool is_signed = has_flag(x, kSignedBytes);
  Value* product = b.emit(Op::Dot, x.result, {bytes_of(b, x[0], is_signed), bytes_of(b, x[1], is_signed)});
  return b.apply(Op::Add, {x[2], product});
}

Value* dot2add(const Site& x) {
  Builder& b = x.builder;
  Value* product =
      b.emit(Op::Dot, x.result, {b.convert(x[0], ir::Scalar::F32), b.convert(x[1], ir::Scalar::F32)});
  return b.apply(Op::Add, {x[2], product});
}

Value* pack_bytes(const Site& x) {
  Builder& b = x.builder;
  Value* values = x[0];
  if (has_flag(x, kClampedBytes)) {
    const i32 lowest = has_flag(x, kSignedBytes) ? -128 : 0;
    values = b.apply(Op::Clamp, {values, b.int32(lowest), b.int32(lowest + 255)});
  }
  Value* bytes = b.apply(Op::And, {b.convert(values, ir::Scalar::U32), b.uint32(0xff)});
  return b.emit(Op::Dot, x.result, {bytes, words(b, 1, 1U << 8, 1U << 16, 1U << 24)});
}

Value* unpack_bytes(const Site& x) {
  return x.builder.convert(bytes_of(x.builder, x[0], has_flag(x, kSignedBytes)), x.result->scalar);
}

Value* is_mapped(const Site& x) { return x.builder.convert(x[0], ir::Scalar::Bool); }

}  // namespace refract::sema::expand
