// What ES 3.00 and 3.30 lack for floats, in a pixel shader.
#include "fullscreen.hlsli"
// draw: 4x1
// texture SV_Target1: rgba32uint 4x1
StructuredBuffer<float> Floats;  // buffer Floats: f32 -6.5 0.15625 65504 0.00003051757812
StructuredBuffer<uint> Halves;   // buffer Halves: u32 0x3c00 0xabcdc500 0x7c00 0x0400

[shader("pixel")]
void main(float4 position : SV_Position, out float4 floats : SV_Target0, out uint4 words : SV_Target1) {
  float x = Floats[position.x];
  float exponent;
  float mantissa = frexp(abs(x), exponent);
  floats = float4(ldexp(mantissa, 2), exponent, fmod(x, 4), f16tof32(Halves[position.x]));
  // expect SV_Target0: f32 ~0.00001 3.25 3 -2.5 1, 2.5 -2 0.15625 -5, 3.998046875 16 0 inf, 2 -14 0.0000305 0.000061
  words = uint4(f32tof16(x), uint(x), int(x * 1e6), pack_u8(uint4(1, 2, 3, position.x)));
  // expect SV_Target1: u32 0xc680 0 0xff9cd160 0x00030201, 0x3100 0 156250 0x01030201
  // expect SV_Target1: 0x7bff 65504 0x7fffffff 0x02030201, 0x0200 0 30 0x03030201
}
