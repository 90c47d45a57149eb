// flags: -T lib_6_8
// targets: glsl
#include "fullscreen.hlsli"
// draw: 1x1
TextureCube<float> Around;    // texture Around: depth32float 4x4x6 mips=3 f32 96*0.1 24*0.9 6*0.1
SamplerComparisonState Less;  // sampler Less: compare=less

[shader("pixel")]
float4 main() : SV_Target {
  return float4(Around.SampleCmpLevel(Less, float3(3, 0.1, 0.2), 0.5, 1), Around.SampleCmpLevel(Less, float3(0, 0.1, -0.5), 0.5, 1),
                Around.SampleCmpLevel(Less, float3(0.1, 2, 0), 0.5, 2), Around.SampleCmpLevel(Less, float3(0.1, 2, 0), 0.5, 0.25));
  // expect SV_Target: f32 1 1 0 0
}
