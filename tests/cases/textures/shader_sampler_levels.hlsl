// The level that derivatives give takes in the sampler's bias and range.
// flags: --shader-sampler Biased
#include "fullscreen.hlsli"
Texture2D<float> Map;  // texture Map: r32float 4x4 mips=3 f32 16*1, 4*2, 3
SamplerState Biased;   // sampler Biased: linear bias=0.75 maxLod=1.5

// draw: 2x2
// expect SV_Target: f32 ~0.01 2.5 1.75 1.5 1.75, 2.5 1.75 1.5 1.75
[shader("pixel")]
float4 main(float4 position : SV_Position, float2 uv : TEXCOORD0) : SV_Target {
  return float4(Map.Sample(Biased, uv), Map.SampleBias(Biased, uv, -1), Map.CalculateLevelOfDetail(Biased, uv),
                Map.CalculateLevelOfDetailUnclamped(Biased, uv));
}
