#include "ir/run/texels.h"

#include <cmath>

#include "ir/number.h"

namespace refract::ir {
namespace {

bool has_sign(ChannelKind kind) { return kind == ChannelKind::Snorm || kind == ChannelKind::Sint; }

/// The greatest integer that a channel holds.
i64 greatest(ChannelKind kind, u32 width) { return (i64{1} << (has_sign(kind) ? width - 1 : width)) - 1; }

/// The 10- and 11-bit floats are halves without their sign and last bits.
u32 dropped_bits(u32 width) { return width < 16 ? 15 - width : 0; }

u64 decode(ChannelKind kind, u32 width, u64 bits) {
  if (width == 32) return bits;
  if (kind == ChannelKind::Float) return convert_bits(Scalar::F16, Scalar::F32, bits << dropped_bits(width));
  const i64 high = greatest(kind, width);
  const i64 value =
      static_cast<i64>(bits) > high ? static_cast<i64>(bits) - 2 * (high + 1) : static_cast<i64>(bits);
  if (kind == ChannelKind::Uint || kind == ChannelKind::Sint) return static_cast<u32>(value);
  return encode_real(Scalar::F32, max(static_cast<double>(value) / static_cast<double>(high), -1.0));
}

u64 encode(const TexelFormat& format, u32 width, u64 bits) {
  if (width == 32) return bits;
  if (format.kind == ChannelKind::Float) {
    u64 half = convert_bits(Scalar::F32, Scalar::F16, bits);
    // Direct3D rounds toward zero.
    if (std::fabs(decode_real(Scalar::F16, half)) > std::fabs(decode_real(Scalar::F32, bits))) --half;
    return width < 16 && (half & sign_bit(Scalar::F16)) ? 0 : half >> dropped_bits(width);
  }
  const i64 high = greatest(format.kind, width);
  if (format.is_integer())
    return static_cast<u64>(max(min(decode_integer(scalar_of(format), bits), high), -high - 1));
  const double value = decode_real(Scalar::F32, bits);
  const double clamped = std::isnan(value) ? 0 : max(min(value, 1.0), has_sign(format.kind) ? -1.0 : 0.0);
  return static_cast<u64>(static_cast<i64>(std::round(clamped * static_cast<double>(high))));
}

}  // namespace

void decode_texel(const TexelFormat& format, const u8* bytes, Cell* texel) {
  for (u32 i = 0, at = 0; i < 4; ++i) {
    u64 bits = 0;
    for (u32 bit = 0; bit < format.bits[i]; ++bit, ++at) bits |= u64{bytes[at / 8] >> at % 8 & 1U} << bit;
    const u64 missing = convert_bits(Scalar::U32, scalar_of(format), i == 3 ? 1 : 0);
    texel[i] = {format.bits[i] ? decode(format.kind, format.bits[i], bits) : missing, true};
  }
}

void encode_texel(const TexelFormat& format, const Cell* texel, u8* bytes) {
  std::memset(bytes, 0, format.bytes());
  for (u32 i = 0, at = 0; i < format.channels(); ++i) {
    const u64 bits = encode(format, format.bits[i], texel[i].bits);
    for (u32 bit = 0; bit < format.bits[i]; ++bit, ++at)
      bytes[at / 8] |= static_cast<u8>((bits >> bit & 1) << at % 8);
  }
}

}  // namespace refract::ir
