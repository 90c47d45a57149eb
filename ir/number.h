#pragma once

#include "ir/type.h"

/// Scalars as the IR stores them: each in its own encoding, zero-extended to 64 bits.
namespace refract::ir {

constexpr u32 width_of(Scalar scalar) { return scalar == Scalar::Bool ? 1 : size_of(scalar) * 8; }
constexpr u64 all_ones(Scalar scalar) { return ~u64{0} >> (64 - width_of(scalar)); }
constexpr u64 sign_bit(Scalar scalar) { return u64{1} << (width_of(scalar) - 1); }

/// Extended as the type says.
constexpr i64 decode_integer(Scalar scalar, u64 bits) {
  return static_cast<i64>(is_signed(scalar) && (bits & sign_bit(scalar)) ? bits | ~all_ones(scalar) : bits);
}

double decode_real(Scalar scalar, u64 bits);
/// Rounds to nearest, and halves to even. Every NaN becomes the one quiet NaN.
u64 encode_real(Scalar scalar, double value);

/// Reads `true`, `false`, a decimal number that the type can hold, or any encoding in hexadecimal.
bool parse_scalar(Arena& arena, Scalar scalar, string_view text, u64& bits);

/// What `Op::Convert` gives.
u64 convert_bits(Scalar from, Scalar to, u64 bits);

}  // namespace refract::ir
