#pragma once

#include "ir/run/memory.h"
#include "ir/texel_format.h"

/// Texels as bytes, and as the 32-bit scalars that texture operations take and give.
namespace refract::ir {

/// Fills four cells. A channel that the format lacks is zero, or one for alpha.
void decode_texel(const TexelFormat& format, const u8* bytes, Cell* texel);

/// Takes a cell for each channel, and clamps and rounds it to the format.
void encode_texel(const TexelFormat& format, const Cell* texel, u8* bytes);

/// `F32`, `I32` or `U32`.
constexpr Scalar scalar_of(const TexelFormat& format) {
  return !format.is_integer() ? Scalar::F32 : format.kind == ChannelKind::Sint ? Scalar::I32 : Scalar::U32;
}

}  // namespace refract::ir
