// Shadow samplers of arrays and cubes have no function that takes a level.
// flags: -T lib_6_8
// targets: glsl
#include "fullscreen.hlsli"
// draw: 1x1
Texture2DArray<float> Cascades;  // texture Cascades: depth32float 2x2x2 mips=2 f32 4*0.1 4*0.9 0.9 0.1
TextureCube<float> Around;       // texture Around: depth32float 1x1x6 f32 0.9 5*0.1
SamplerComparisonState Less;     // sampler Less: compare=less

[shader("pixel")]
float4 main(float4 position : SV_Position, float2 uv : TEXCOORD0) : SV_Target {
  return float4(Cascades.SampleCmpLevelZero(Less, float3(uv, 1), 0.5),
                Cascades.SampleCmpLevel(Less, float3(uv, 1), 0.5, 1),
                Cascades.SampleCmp(Less, float3(uv, 0), 0.5, int2(1, 0)),
                Around.SampleCmpLevelZero(Less, float3(1, 0, 0), 0.5));  // expect SV_Target: f32 1 0 1 1
}
