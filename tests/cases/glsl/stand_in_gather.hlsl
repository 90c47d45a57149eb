// A gather keeps the sampler's wrap mode and ignores its filter, with or without `textureGather`.
#include "fullscreen.hlsli"
// draw: 4x1
// glsl-es300 lacks: textureGather
// glsl-450 contains: textureGather
Texture2D<float2> Map;           // texture Map: rg8unorm 3x2 u8 0 255, 51 204, 102 153, 153 102, 204 51, 255 0
Texture2D<float> Depth;          // texture Depth: depth32float 2x2 f32 0.1 0.9 0.9 0.9
SamplerState Repeat;             // sampler Repeat: linear repeat
SamplerComparisonState Nearer;   // sampler Nearer: linear compare=less

[shader("pixel")]
float4 main(float4 position : SV_Position) : SV_Target {
  switch (uint(position.x)) {
    case 0: return Map.Gather(Repeat, float2(0.3, 0.5));  // expect SV_Target: f32 ~0.005 0.6 0.8 0.2 0
    case 1: return Map.GatherGreen(Repeat, float2(0.95, 0.5));  // expect SV_Target: 0 0.4 1 0.6
    case 2: return Map.GatherRed(Repeat, float2(0.3, 0.5), int2(1, 1));  // expect SV_Target: 0.2 0.4 1 0.8
    default: return Depth.GatherCmp(Nearer, float2(0.5, 0.5), 0.5);  // expect SV_Target: 1 1 1 0
  }
}
