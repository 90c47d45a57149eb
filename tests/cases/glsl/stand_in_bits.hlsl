// What ES 3.00 lacks for integers, in a pixel shader.
#include "fullscreen.hlsli"
// draw: 5x1
// texture SV_Target0: rgba32uint 5x1
// texture SV_Target1: rgba32sint 5x1
// glsl-es300 contains: uint count_bits(uint x)
// glsl-es310 contains: bitCount(
StructuredBuffer<uint> Words;  // buffer Words: u32 0 1 0x80000000 0xffffffff 0x00f0a100
StructuredBuffer<int2> Pairs;  // buffer Pairs: i32 -7 2, 7 -2, -7 -2, 7 2, -2147483648 3

[shader("pixel")]
void main(float4 position : SV_Position, out uint4 bits : SV_Target0, out int4 numbers : SV_Target1) {
  uint word = Words[position.x];
  bits = uint4(countbits(word), firstbitlow(word), firstbithigh(word), reversebits(word));
  // expect SV_Target0: u32 0 0xffffffff 0xffffffff 0, 1 0 0 0x80000000, 1 31 31 1
  // expect SV_Target0: 32 0 31 0xffffffff, 7 8 23 0x00850f00
  int2 pair = Pairs[position.x];
  numbers = int4(pair.x % pair.y, firstbithigh(pair.x), select(and(pair < 0, pair.yx > 0), 100, pair));
  // expect SV_Target1: i32 -1 2 100 2, 1 2 7 100, -1 2 -7 -2, 1 2 7 2, -2 30 100 3
}
