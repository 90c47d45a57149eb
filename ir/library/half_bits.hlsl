// Direct3D's conversion to a half's bits. It rounds toward zero, so no finite number becomes infinite.

template <typename Bits>
Bits half_bits(Bits bits) {
  Bits size = bits & 0x7FFFFFFFu;
  Bits tiny = ((size & 0x7FFFFFu) | 0x800000u) >> min(126u - (size >> 23u), 31u);
  Bits finite = select(size < 0x38800000u, tiny, min((size >> 13u) - 0x1C000u, 0x7BFFu));
  Bits infinite_or_nan = select(size == 0x7F800000u, (Bits)0x7C00u, (Bits)0x7E00u);
  return ((bits >> 16u) & 0x8000u) | select(size < 0x7F800000u, finite, infinite_or_nan);
}
