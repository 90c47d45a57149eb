// Halves for targets that lack them, or lack the functions that pack them.

template <typename T, typename Bits>
T round_to_half_grid(T x, Bits bits) {
  // Halves are 2^-10 of a power of two apart, and never closer than 2^-24.
  Bits spacing = max(bits & 0x7F800000u, 0x38800000u) - 0x05000000u;
  T nearest = round(x * asfloat(0x7F000000u - spacing)) * asfloat(spacing);
  return select(abs(nearest) > 65504.0f, asfloat((bits & 0x80000000u) | 0x7F800000u), nearest);
}

template <typename T>
T round_to_half(T x) {
  return round_to_half_grid(x, asuint(x));
}

uint f32_to_f16(float x) {
  uint sign_bit = (asuint(x) >> 16u) & 0x8000u;
  if ((asuint(x) & 0x7FFFFFFFu) > 0x7F800000u) return sign_bit | 0x7E00u;
  float size = abs(round_to_half(x));
  if (size < 6.103515625e-5f) return sign_bit | (asuint(size + 0.5f) & 0x3FFu);
  return sign_bit | min((asuint(size) >> 13u) - 0x1C000u, 0x7C00u);
}

float f16_to_f32(uint bits) {
  uint size = bits & 0x7FFFu;
  uint wide = (size << 13u) + (size >= 0x7C00u ? 0x70000000u : 0x38000000u);
  if (size < 0x400u) wide = asuint(float(size) * 5.9604644775390625e-8f);
  return asfloat(wide | (bits & 0x8000u) << 16u);
}
