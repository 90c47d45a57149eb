#pragma once

#include "ir/passes/pass_list.h"

namespace refract::ir {

/// Tests for NaN and infinity on a float's bits, which no fast math can assume away.
///
/// Before:
///   %bad = is_nan %x
/// After, in a helper:
///   %bad = greater (and (bitcast u32, %x), 0x7FFFFFFF), 0x7F800000
///
/// Requires: no doubles.
/// Ensures:  no `IsNan` or `IsInf`, and no float is compared with itself for equality.
void test_float_bits(Module& module);

inline constexpr Pass kTestFloatBits{"test_float_bits", test_float_bits,
                                     "Tests for NaN and infinity on the bits, out of fast math's reach."};

}  // namespace refract::ir
