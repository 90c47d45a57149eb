#pragma once

namespace refract::ir {
class Module;
}

namespace refract::glsl {

/// Gives bit counts, bit scans and half packing a form in this version: GLSL's own function where
/// there is one, and else one written in HLSL.
///
/// Before:
///   %n = count_bits %mask
/// After, on ES 3.10 and on ES 3.00:
///   %n = convert u32, bitCount(%mask)
///   %n = call @count_bits, %mask
///
/// Requires: only 32-bit scalars.
/// Ensures:  no `CountBits`, `FirstBitLow`, `FirstBitHigh`, `ReverseBits`, `F32ToF16` or `F16ToF32`.
void supply_builtins(ir::Module& module);

}  // namespace refract::glsl
