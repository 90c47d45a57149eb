#include "fullscreen.hlsli"
// draw: 4x1
// texture Maps[0]: r32float 2x1 f32 1 2
// texture Maps[1]: r32float 2x1 f32 10 20
Texture2D<float> Maps[2];
// sampler Samplers[0]: nearest clamp-to-edge
// sampler Samplers[1]: nearest repeat
SamplerState Samplers[2];
// texture Shadows[0]: depth16unorm 1x1 u16 0x2000
// texture Shadows[1]: depth16unorm 1x1 u16 0xe000
Texture2D<float> Shadows[2];
SamplerComparisonState Less;  // sampler Less: nearest compare=less

[shader("pixel")]
float4 main(float4 position : SV_Position, float2 uv : TEXCOORD0) : SV_Target {
  uint x = uint(position.x);
  float color = Maps[x / 2].Sample(Samplers[x % 2], float2(1.25, 0.5));
  return float4(color, Shadows[x % 2].SampleCmp(Less, uv, 0.5), 0, 0);
  // expect SV_Target: f32 2 0 0 0, 1 1 0 0, 20 0 0 0, 10 1 0 0
}
