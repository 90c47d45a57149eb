// IEEE 754 doubles as their bits. Every result is correctly rounded, to nearest and halves to even,
// and denormals are kept. `emulate_double` finds each `f64_` function by its operation's name.

static const uint64_t kF64Sign = 0x8000000000000000ull;
static const uint64_t kF64Infinity = 0x7FF0000000000000ull;
static const uint64_t kF64Nan = 0x7FF8000000000000ull;
static const uint64_t kF64One = 0x3FF0000000000000ull;

// A finite magnitude: significand * 2^exponent.
struct Unpacked {
  uint64_t significand;
  int exponent;
};

struct U128 {
  uint64_t low;
  uint64_t high;
};

uint64_t f64_negate(uint64_t a) { return a ^ kF64Sign; }
uint64_t f64_abs(uint64_t a) { return a & ~kF64Sign; }
bool f64_is_negative(uint64_t a) { return int(a >> 32) < 0; }
bool f64_is_zero(uint64_t a) { return f64_abs(a) == 0ull; }
bool f64_is_finite(uint64_t a) { return (uint(a >> 52) & 0x7FFu) != 0x7FFu; }
bool f64_is_inf(uint64_t a) { return f64_abs(a) == kF64Infinity; }
bool f64_is_nan(uint64_t a) { return f64_abs(a) > kF64Infinity; }

// An integer that orders as the number does, with one zero.
int64_t f64_rank(uint64_t a) { return f64_is_negative(a) ? -int64_t(f64_abs(a)) : int64_t(a); }

bool f64_are_ordered(uint64_t a, uint64_t b) { return !f64_is_nan(a) && !f64_is_nan(b); }
bool f64_equal(uint64_t a, uint64_t b) { return f64_rank(a) == f64_rank(b) && !f64_is_nan(a); }
bool f64_less(uint64_t a, uint64_t b) { return f64_rank(a) < f64_rank(b) && f64_are_ordered(a, b); }
bool f64_less_equal(uint64_t a, uint64_t b) { return f64_rank(a) <= f64_rank(b) && f64_are_ordered(a, b); }

// A NaN loses to any number, and minus zero is below zero.
uint64_t f64_min(uint64_t a, uint64_t b) {
  if (f64_equal(a, b)) return a | b;
  return f64_less(b, a) || f64_is_nan(a) ? b : a;
}

uint64_t f64_max(uint64_t a, uint64_t b) { return f64_negate(f64_min(f64_negate(a), f64_negate(b))); }
uint64_t f64_clamp(uint64_t a, uint64_t low, uint64_t high) { return f64_min(f64_max(a, low), high); }
uint64_t f64_saturate(uint64_t a) { return f64_clamp(a, 0ull, kF64One); }
uint64_t f64_sign(uint64_t a) { return f64_is_zero(a) || f64_is_nan(a) ? 0ull : (a & kF64Sign) | kF64One; }

// The significand has its leading one at bit 62, and so ten spare bits below.
Unpacked f64_unpack(uint64_t a) {
  int biased = int(a >> 52) & 0x7FF;
  Unpacked result;
  result.significand = (a << 12) >> 2;
  result.exponent = biased - 1085;
  if (biased != 0) {
    result.significand |= 0x4000000000000000ull;
  } else {
    uint shift = 62u - firstbithigh(result.significand);
    result.significand <<= shift;
    result.exponent = -1084 - int(shift);
  }
  return result;
}

// The lowest bit records whether any one was shifted out, which is all that rounding needs to know.
uint64_t shift_right_sticky(uint64_t a, int amount) {
  if (amount > 63) return uint64_t(a != 0ull);
  uint64_t kept = a >> uint(amount);
  return kept | uint64_t((kept << uint(amount)) != a);
}

// The bits of the float nearest to significand * 2^exponent, in the format that the last two describe.
uint64_t round_to_format(uint64_t significand, int exponent, int fraction_bits, int bias) {
  if (significand == 0ull) return 0ull;
  int biased = max(exponent + int(firstbithigh(significand)) + bias, 1);
  if (biased > 2 * bias) return uint64_t(uint(2 * bias + 1)) << uint(fraction_bits);
  // Two bits stay below the last place. The leading one, and any carry, add to the exponent.
  int excess = biased - bias - fraction_bits - 2 - exponent;
  uint64_t kept = excess > 0 ? shift_right_sticky(significand, excess) : significand << uint(-excess);
  uint64_t rounded = (kept + uint64_t(1u + ((uint(kept) >> 2) & 1u))) >> 2;
  return (uint64_t(uint(biased - 1)) << uint(fraction_bits)) + rounded;
}

uint64_t f64_pack(uint64_t sign_of, uint64_t significand, int exponent) {
  return (sign_of & kF64Sign) | round_to_format(significand, exponent, 52, 1023);
}

uint64_t f64_add(uint64_t a, uint64_t b) {
  bool is_in_order = f64_abs(a) >= f64_abs(b);
  uint64_t larger = is_in_order ? a : b;
  uint64_t smaller = is_in_order ? b : a;
  if (!f64_is_finite(larger)) return f64_is_nan(larger) || a == f64_negate(b) ? kF64Nan : larger;
  if (a == f64_negate(b)) return 0ull;
  Unpacked x = f64_unpack(larger);
  Unpacked y = f64_unpack(smaller);
  uint64_t aligned = shift_right_sticky(y.significand, x.exponent - y.exponent);
  uint64_t sum = f64_is_negative(a ^ b) ? x.significand - aligned : x.significand + aligned;
  return f64_pack(larger, sum, x.exponent);
}

uint64_t f64_subtract(uint64_t a, uint64_t b) { return f64_add(a, f64_negate(b)); }

U128 u128_product(uint64_t a, uint64_t b) {
  uint64_t a0 = uint(a);
  uint64_t b0 = uint(b);
  uint64_t bottom = a0 * b0;
  uint64_t first = (a >> 32) * b0 + (bottom >> 32);
  uint64_t second = a0 * (b >> 32) + uint64_t(uint(first));
  U128 product;
  product.low = (second << 32) | uint64_t(uint(bottom));
  product.high = (a >> 32) * (b >> 32) + (first >> 32) + (second >> 32);
  return product;
}

uint64_t f64_multiply(uint64_t a, uint64_t b) {
  if (!f64_is_finite(a) || !f64_is_finite(b)) {
    if (!f64_are_ordered(a, b) || f64_is_zero(a) || f64_is_zero(b)) return kF64Nan;
    return ((a ^ b) & kF64Sign) | kF64Infinity;
  }
  Unpacked x = f64_unpack(a);
  Unpacked y = f64_unpack(b);
  U128 product = u128_product(x.significand, y.significand);
  return f64_pack(a ^ b, product.high | uint64_t(product.low != 0ull), x.exponent + y.exponent + 64);
}

uint64_t f64_divide(uint64_t a, uint64_t b) {
  uint64_t zero = (a ^ b) & kF64Sign;
  if ((!f64_is_finite(a) && !f64_is_finite(b)) || f64_is_zero(a | b) || !f64_are_ordered(a, b)) return kF64Nan;
  if (f64_is_inf(a) || f64_is_zero(b)) return zero | kF64Infinity;
  if (f64_is_inf(b)) return zero;
  Unpacked x = f64_unpack(a);
  Unpacked y = f64_unpack(b);
  uint64_t quotient = 0ull;
  uint64_t remainder = x.significand;
  for (int i = 0; i < 56; i++) {
    bool fits = remainder >= y.significand;
    quotient = (quotient << 1) | uint64_t(fits);
    remainder = (fits ? remainder - y.significand : remainder) << 1;
  }
  return f64_pack(zero, quotient | uint64_t(remainder != 0ull), x.exponent - y.exponent - 55);
}

uint64_t f64_remainder(uint64_t a, uint64_t b) {
  if (!f64_is_finite(a) || f64_is_nan(b) || f64_is_zero(b)) return kF64Nan;
  if (f64_abs(a) < f64_abs(b)) return a;
  Unpacked x = f64_unpack(a);
  Unpacked y = f64_unpack(b);
  uint64_t remainder = x.significand;
  for (int place = x.exponent; place >= y.exponent; place--) {
    remainder = (remainder >= y.significand ? remainder - y.significand : remainder) << 1;
  }
  return f64_pack(a, remainder, y.exponent - 1);
}

U128 u128_shift_right_sticky(U128 a, int amount) {
  U128 result = a;
  if (amount > 63) {
    result.low = shift_right_sticky(a.high, amount - 64) | uint64_t(a.low != 0ull);
    result.high = 0ull;
  } else if (amount > 0) {
    result.low = shift_right_sticky(a.low, amount) | (a.high << uint(64 - amount));
    result.high = a.high >> uint(amount);
  }
  return result;
}

U128 u128_with_sign(U128 a, bool is_negative) {
  U128 result = a;
  if (is_negative) {
    result.low = 0ull - a.low;
    result.high = ~a.high + uint64_t(a.low == 0ull);
  }
  return result;
}

// a * b + c, rounded once.
uint64_t f64_fma(uint64_t a, uint64_t b, uint64_t c) {
  bool is_product_special = !f64_is_finite(a) || !f64_is_finite(b) || f64_is_zero(a) || f64_is_zero(b);
  if (is_product_special) return f64_add(f64_multiply(a, b), c);
  if (!f64_is_finite(c)) return f64_is_nan(c) ? kF64Nan : c;
  if (f64_is_zero(c)) return f64_multiply(a, b);
  Unpacked x = f64_unpack(a);
  Unpacked y = f64_unpack(b);
  Unpacked z = f64_unpack(c);
  U128 addend;
  addend.low = 0ull;
  addend.high = z.significand >> 1;
  // Both terms are below 2^126, so their signed sum fits.
  int exponent = max(x.exponent + y.exponent, z.exponent - 63);
  U128 sum = u128_shift_right_sticky(u128_product(x.significand, y.significand), exponent - x.exponent - y.exponent);
  addend = u128_with_sign(u128_shift_right_sticky(addend, exponent - z.exponent + 63), f64_is_negative(a ^ b ^ c));
  sum.low += addend.low;
  sum.high += addend.high + uint64_t(sum.low < addend.low);
  if ((sum.low | sum.high) == 0ull) return 0ull;
  U128 magnitude = u128_with_sign(sum, f64_is_negative(sum.high));
  int excess = int(firstbithigh(magnitude.high) + 1u);
  return f64_pack(a ^ b ^ sum.high, u128_shift_right_sticky(magnitude, excess).low, exponent + excess);
}

uint64_t f64_from_u64(uint64_t a) { return f64_pack(0ull, a, 0); }
uint64_t f64_from_i64(int64_t a) { return f64_pack(uint64_t(a), uint64_t(abs(a)), 0); }

uint64_t f64_from_f32(float a) {
  uint64_t sign_of = uint64_t(asuint(a)) << 32;
  uint fraction = asuint(a) & 0x7FFFFFu;
  int biased = (asint(a) >> 23) & 0xFF;
  if (biased == 0xFF) return fraction != 0u ? kF64Nan : (sign_of & kF64Sign) | kF64Infinity;
  return f64_pack(sign_of, uint64_t(biased != 0 ? fraction | 0x800000u : fraction), max(biased, 1) - 150);
}

// These two saturate, and give zero for NaN.
uint64_t f64_to_u64(uint64_t a) {
  if (a < kF64One || a > kF64Infinity) return 0ull;
  uint exponent = uint(a >> 52) - 1023u;
  return exponent > 63u ? ~0ull : ((a << 11) | kF64Sign) >> (63u - exponent);
}

int64_t f64_to_i64(uint64_t a) {
  uint64_t magnitude = f64_to_u64(f64_abs(a));
  return int64_t(f64_is_negative(a) ? 0ull - min(magnitude, kF64Sign) : min(magnitude, ~kF64Sign));
}

// The bits of a narrower float, without its sign. Infinity unpacks as a number that is too large.
uint f64_narrow(uint64_t a, int fraction_bits, int bias) {
  Unpacked x = f64_unpack(a);
  uint bits = uint(round_to_format(x.significand, x.exponent, fraction_bits, bias));
  return f64_is_nan(a) ? bits | (1u << uint(fraction_bits - 1)) : bits;
}

float f64_to_f32(uint64_t a) { return asfloat((uint(a >> 32) & 0x80000000u) | f64_narrow(a, 23, 127)); }

// The nearest half, as a float.
float f64_to_f16(uint64_t a) { return f16tof32((uint(a >> 48) & 0x8000u) | f64_narrow(a, 10, 15)); }
