#include "fullscreen.hlsli"
// draw: 2x2
// expect SV_Target: f32 ~0.05 1 2 3 0.4, 1 2 3 0.4, 1 2 3 0.4, 1 2 3 0.4
// expect SV_Target1: f32 ~0.05 0.2 0.4 1 0, 0.2 0.4 1 0, 0.2 0.4 1 0, 0.2 0.4 1 0
Texture2D<float> Map;  // texture Map: r8unorm 4x4 mips=3 u8 16*0 4*51 102
TextureCube Sky;       // texture Sky: rgba8unorm 4x4x6 mips=3
SamplerState Linear;   // sampler Linear: linear

[shader("pixel")]
float4 main(float4 position : SV_Position, float2 uv : TEXCOORD0, out float4 more : SV_Target1) : SV_Target {
  more = float4(Map.Sample(Linear, uv), Map.SampleBias(Linear, uv, 1),
                Sky.CalculateLevelOfDetail(Linear, float3(uv * 2 - 1, 1)), 0);
  return float4(Map.CalculateLevelOfDetail(Linear, uv), Map.CalculateLevelOfDetail(Linear, uv * 4),
                Map.CalculateLevelOfDetailUnclamped(Linear, uv * 4), Map.Sample(Linear, uv, 0, 2));
}
