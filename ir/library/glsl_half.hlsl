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

float f16_to_f32(uint bits) {
  uint size = bits & 0x7FFFu;
  uint wide = (size << 13u) + (size >= 0x7C00u ? 0x70000000u : 0x38000000u);
  if (size < 0x400u) wide = asuint(float(size) * 5.9604644775390625e-8f);
  return asfloat(wide | (bits & 0x8000u) << 16u);
}
