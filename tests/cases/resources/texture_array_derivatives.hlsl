// Neighbouring pixels choose different textures, and still sample the level that their quad implies.
#include "fullscreen.hlsli"
// draw: 2x2
// texture Maps[0]: r32float 4x4 mips=3 f32 16*1 4*2 3
// texture Maps[1]: r32float 4x4 mips=3 f32 16*10 4*20 30
Texture2D<float> Maps[2];
SamplerState Nearest;  // sampler Nearest: nearest

[shader("pixel")]
float4 main(float4 position : SV_Position, float2 uv : TEXCOORD0) : SV_Target {
  uint which = NonUniformResourceIndex(uint(position.x));
  return float4(Maps[which].Sample(Nearest, uv), Maps[which].SampleBias(Nearest, uv, 1),
                Maps[which].SampleLevel(Nearest, uv, 0), Maps[which].Load(int3(0, 0, 2)));
  // expect SV_Target: f32 2 3 1 3, 20 30 10 30, 2 3 1 3, 20 30 10 30
}
