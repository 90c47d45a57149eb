// 64-bit integers as pairs of words, the low one first. `emulate_int64` finds each function by its
// operation's name: `i64_` where the sign matters, and else `u64_`.

static const uint kNoBit = 0xFFFFFFFFu;

bool i64_is_negative(uint2 a) { return int(a.y) < 0; }

bool u64_less(uint2 a, uint2 b) { return a.y == b.y ? a.x < b.x : a.y < b.y; }
bool i64_less(uint2 a, uint2 b) { return a.y == b.y ? a.x < b.x : int(a.y) < int(b.y); }

uint2 u64_add(uint2 a, uint2 b) {
  uint low = a.x + b.x;
  return uint2(low, a.y + b.y + uint(low < a.x));
}

uint2 u64_subtract(uint2 a, uint2 b) { return uint2(a.x - b.x, a.y - b.y - uint(a.x < b.x)); }
uint2 u64_negate(uint2 a) { return uint2(0u - a.x, ~a.y + uint(a.x == 0u)); }
uint2 i64_with_sign(uint2 a, bool is_negative) { return is_negative ? u64_negate(a) : a; }
uint2 i64_abs(uint2 a) { return i64_with_sign(a, i64_is_negative(a)); }
uint2 i64_from_i32(int a) { return uint2(uint(a), uint(a >> 31)); }
uint2 i64_sign(uint2 a) { return i64_from_i32(i64_is_negative(a) ? -1 : int((a.x | a.y) != 0u)); }

uint2 u64_multiply(uint2 a, uint2 b) {
  // The low words' full product, from 16-bit digits.
  uint a0 = a.x & 0xFFFFu;
  uint a1 = a.x >> 16;
  uint b0 = b.x & 0xFFFFu;
  uint b1 = b.x >> 16;
  uint first = a1 * b0 + ((a0 * b0) >> 16);
  uint second = a0 * b1 + (first & 0xFFFFu);
  return uint2(a.x * b.x, a1 * b1 + (first >> 16) + (second >> 16) + a.x * b.y + a.y * b.x);
}

// A word's shift is modulo 32, so bits cross to the other word in two steps, of which neither is 32.
uint2 u64_shift_left(uint2 a, uint amount) {
  uint low = a.x << amount;
  uint high = (a.y << amount) | ((a.x >> 1) >> ~amount);
  return (amount & 32u) == 0u ? uint2(low, high) : uint2(0u, low);
}

uint2 u64_shift_right(uint2 a, uint amount) {
  uint high = a.y >> amount;
  uint low = (a.x >> amount) | ((a.y << 1) << ~amount);
  return (amount & 32u) == 0u ? uint2(low, high) : uint2(high, 0u);
}

uint2 i64_shift_right(uint2 a, uint amount) {
  uint signs = uint(int(a.y) >> 31);
  return u64_shift_right(a ^ signs, amount) ^ signs;
}

uint u64_count_bits(uint2 a) { return countbits(a.x) + countbits(a.y); }
uint u64_first_bit_low(uint2 a) { return a.x != 0u ? firstbitlow(a.x) : firstbitlow(a.y) | 32u; }
uint u64_first_bit_high(uint2 a) { return a.y != 0u ? firstbithigh(a.y) | 32u : firstbithigh(a.x); }
uint i64_first_bit_high(uint2 a) { return u64_first_bit_high(a ^ uint(int(a.y) >> 31)); }
uint2 u64_reverse_bits(uint2 a) { return reversebits(a.yx); }

// The quotient, then the remainder. Dividing by zero gives all ones for both.
uint4 u64_long_division(uint2 a, uint2 b) {
  if ((b.x | b.y) == 0u) return 0xFFFFFFFFu;
  if ((a.y | b.y) == 0u) return uint4(a.x / b.x, 0u, a.x % b.x, 0u);
  uint2 quotient = 0u;
  uint2 remainder = a;
  for (int place = int(u64_first_bit_high(a) - u64_first_bit_high(b)); place >= 0; place--) {
    uint2 multiple = u64_shift_left(b, uint(place));
    quotient = u64_add(quotient, quotient);
    if (!u64_less(remainder, multiple)) {
      remainder = u64_subtract(remainder, multiple);
      quotient.x |= 1u;
    }
  }
  return uint4(quotient, remainder);
}

uint2 u64_divide(uint2 a, uint2 b) { return u64_long_division(a, b).xy; }
uint2 u64_remainder(uint2 a, uint2 b) { return u64_long_division(a, b).zw; }

uint2 i64_divide(uint2 a, uint2 b) {
  return i64_with_sign(u64_divide(i64_abs(a), i64_abs(b)), i64_is_negative(a ^ b) && any(b != 0u));
}

uint2 i64_remainder(uint2 a, uint2 b) {
  return i64_with_sign(u64_remainder(i64_abs(a), i64_abs(b)), i64_is_negative(a) && any(b != 0u));
}

// Rounds to nearest, and halves to even.
float u64_to_f32(uint2 a) {
  uint top = u64_first_bit_high(a);
  if (top == kNoBit) return 0.0f;
  uint2 normal = u64_shift_left(a, 63u - top);
  uint significand = normal.y >> 8;
  uint dropped = (normal.y & 0xFFu) | uint(normal.x != 0u) | (significand & 1u);
  return asfloat(((top + 126u) << 23) + significand + uint(dropped > 0x80u));
}

float i64_to_f32(uint2 a) { return asfloat(asuint(u64_to_f32(i64_abs(a))) | (a.y & 0x80000000u)); }

// These two saturate, and give zero for NaN.
uint2 u64_from_f32(float a) {
  uint bits = asuint(a);
  if (bits < 0x3F800000u || bits > 0x7F800000u) return 0u;
  uint exponent = (bits >> 23) - 127u;
  if (exponent > 63u) return 0xFFFFFFFFu;
  return u64_shift_right(uint2(0u, (bits << 8) | 0x80000000u), 63u - exponent);
}

uint2 i64_from_f32(float a) {
  bool is_negative = asint(a) < 0;
  uint2 magnitude = u64_from_f32(asfloat(asuint(a) & 0x7FFFFFFFu));
  if (!i64_is_negative(magnitude)) return i64_with_sign(magnitude, is_negative);
  return is_negative ? uint2(0u, 0x80000000u) : uint2(0xFFFFFFFFu, 0x7FFFFFFFu);
}
