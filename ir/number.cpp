#include "ir/number.h"

#include <bit>
#include <cstdlib>

#include "support/parse_integer.h"

namespace refract::ir {
namespace {

constexpr u64 kHalfInfinity = 0x7C00;

double decode_half(u64 bits) {
  const u64 exponent = bits >> 10 & 31;
  const u64 fraction = bits & 0x3FF;
  const double magnitude =
      exponent == 0
          ? static_cast<double>(fraction) * 0x1p-24
          : std::bit_cast<double>((exponent == 31 ? 2047 : exponent + 1023 - 15) << 52 | fraction << 42);
  return bits & 0x8000 ? -magnitude : magnitude;
}

u64 encode_half(double value) {
  const u64 bits = std::bit_cast<u64>(value);
  const u64 sign = bits >> 48 & 0x8000;
  const i32 exponent = static_cast<i32>(bits >> 52 & 2047) - 1023;
  if (exponent > 15) return sign | kHalfInfinity;
  if (exponent < -25) return sign;
  const u64 significand = (bits & ((u64{1} << 52) - 1)) | u64{1} << 52;
  const i32 dropped = 42 + max(0, -14 - exponent);
  const u64 rounded = (significand + (u64{1} << (dropped - 1)) - 1 + (significand >> dropped & 1)) >> dropped;
  // The leading one, and any carry out of it, add to the exponent.
  return sign | ((static_cast<u64>(max(0, exponent + 14)) << 10) + rounded);
}

u64 real_to_integer(double value, Scalar to) {
  if (value != value) return 0;
  const auto half_range = static_cast<double>(sign_bit(to));
  if (is_unsigned(to))
    return value <= 0 ? 0 : value >= half_range * 2 ? all_ones(to) : static_cast<u64>(value);
  if (value >= half_range) return sign_bit(to) - 1;
  return value <= -half_range ? sign_bit(to) : static_cast<u64>(static_cast<i64>(value)) & all_ones(to);
}

template <typename Integer>
u64 integer_to_real(Integer value, Scalar to) {
  // Going through a double would round twice.
  return encode_real(to, to == Scalar::F32 ? static_cast<float>(value) : static_cast<double>(value));
}

bool parse_real(Arena& arena, Scalar scalar, string_view text, u64& bits) {
  const string_view significand = text.substr(0, text.find_first_of("eE"));
  const string_view whole = significand.substr(0, significand.find('.'));
  const string_view fraction = significand.substr(min(whole.size() + 1, significand.size()));
  string_view power = significand.size() < text.size() ? text.substr(significand.size() + 1) : "0";
  if (power.starts_with('+')) power.remove_prefix(1);
  i32 exponent = 0;
  if (whole.empty() || !parse_integer(power, exponent)) return false;
  // Without a point, the text means the same in every locale.
  const char* digits =
      format(arena, "{}{}e{}{}", whole, fraction, exponent - static_cast<i64>(fraction.size()), '\0').data();
  char* end = nullptr;
  bits = encode_real(scalar, scalar == Scalar::F32 ? std::strtof(digits, &end) : std::strtod(digits, &end));
  return *end == '\0';
}

}  // namespace

bool parse_scalar(Arena& arena, Scalar scalar, string_view text, u64& bits) {
  if (text == "true" || text == "false") {
    bits = convert_bits(Scalar::Bool, scalar, text == "true" ? 1 : 0);
    return true;
  }
  if (text.starts_with("0x")) return parse_integer(text.substr(2), bits, 16) && bits <= all_ones(scalar);
  if (is_float(scalar)) return parse_real(arena, scalar, text, bits);
  if (!is_signed(scalar)) return parse_integer(text, bits) && bits <= all_ones(scalar);
  i64 value = 0;
  if (!parse_integer(text, value)) return false;
  bits = static_cast<u64>(value) & all_ones(scalar);
  return decode_integer(scalar, bits) == value;
}

double decode_real(Scalar scalar, u64 bits) {
  if (scalar == Scalar::F16) return decode_half(bits);
  return scalar == Scalar::F32 ? std::bit_cast<float>(static_cast<u32>(bits)) : std::bit_cast<double>(bits);
}

u64 encode_real(Scalar scalar, double value) {
  const bool is_nan = value != value;
  if (scalar == Scalar::F16) return is_nan ? 0x7E00 : encode_half(value);
  if (scalar == Scalar::F32) return is_nan ? 0x7FC00000 : std::bit_cast<u32>(static_cast<float>(value));
  return is_nan ? 0x7FF8000000000000 : std::bit_cast<u64>(value);
}

u64 convert_bits(Scalar from, Scalar to, u64 bits) {
  if (from == to) return bits;
  if (is_float(from)) {
    const double value = decode_real(from, bits);
    if (to == Scalar::Bool) return value != 0 ? 1 : 0;
    return is_float(to) ? encode_real(to, value) : real_to_integer(value, to);
  }
  if (to == Scalar::Bool) return bits != 0 ? 1 : 0;
  const i64 value = decode_integer(from, bits);
  if (!is_float(to)) return static_cast<u64>(value) & all_ones(to);
  return is_signed(from) ? integer_to_real(value, to) : integer_to_real(bits, to);
}

}  // namespace refract::ir
