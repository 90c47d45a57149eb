// The integer functions that GLSL gained along with compute shaders.

uint count_bits(uint x) {
  uint pairs = x - ((x >> 1u) & 0x55555555u);
  uint nibbles = (pairs & 0x33333333u) + ((pairs >> 2u) & 0x33333333u);
  return (((nibbles + (nibbles >> 4u)) & 0x0F0F0F0Fu) * 0x01010101u) >> 24u;
}

uint first_bit_low(uint x) { return x == 0u ? 0xFFFFFFFFu : count_bits(~x & (x - 1u)); }

uint first_bit_high(uint x) {
  x |= x >> 1u;
  x |= x >> 2u;
  x |= x >> 4u;
  x |= x >> 8u;
  x |= x >> 16u;
  return count_bits(x) - 1u;
}

uint reverse_bits(uint x) {
  x = ((x >> 1u) & 0x55555555u) | ((x & 0x55555555u) << 1u);
  x = ((x >> 2u) & 0x33333333u) | ((x & 0x33333333u) << 2u);
  x = ((x >> 4u) & 0x0F0F0F0Fu) | ((x & 0x0F0F0F0Fu) << 4u);
  x = ((x >> 8u) & 0x00FF00FFu) | ((x & 0x00FF00FFu) << 8u);
  return (x >> 16u) | (x << 16u);
}
