#pragma once

#include "sema/intrinsic_table.h"

/// The intrinsics that are more than one IR operation.
namespace refract::sema::expand {

// intrinsic_math.cpp
Expansion abs, sign, pow, mad, rcp, log10, ldexp, frexp, modf, sincos, is_finite, is_normal;
Expansion dot, length, distance, on_vectors, lit, dst, reduce_bools, clip;
Expansion mul, transpose, determinant;
Expansion evaluate_at_sample, evaluate_snapped, target_sample_position;

// intrinsic_bits.cpp
Expansion identity, bitcast, as_double, double_to_words, color_to_bytes, add_uint64, msad4;
Expansion dot4add, dot2add, pack_bytes, unpack_bytes, is_mapped;

// intrinsic_waves.cpp
Expansion wave_all_equal, wave_count_bits, wave_match, quad_vote;

/// For `Intrinsic::detail`.
enum ByteFlag : u8 { kSignedBytes = 1, kClampedBytes = 2 };

/// `term(0) op term(1) op ...`
ir::Value* fold(ir::Builder& builder, ir::Op op, u32 count, Callback<ir::Value*(u32)> term);
/// The same, with a term for each row of `value`. What is no matrix is its own one row.
ir::Value* fold_rows(ir::Builder& builder, ir::Op op, ir::Value* value,
                     Callback<ir::Value*(ir::Value*)> term);

}  // namespace refract::sema::expand
