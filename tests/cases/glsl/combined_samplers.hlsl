// There is one uniform for each pair that is used, however the pair meets.
#include "fullscreen.hlsli"
// draw: 1x1
Texture2D<float> Ramp;         // texture Ramp: r8unorm 2x1 u8 0 255
Texture1D<float> Line;         // texture Line: r8unorm 2 u8 51 102
Texture2D<float> Depth;        // texture Depth: depth32float 1x1 f32 0.25
SamplerState Smooth;           // sampler Smooth: linear
SamplerState Blocky;           // sampler Blocky: nearest
SamplerComparisonState Less;   // sampler Less: compare=less
// reflection entryPoints.main.glsl.samplers: [{"name": "Ramp_Smooth", "texture": {"name": "Ramp"}, "sampler": {"name": "Smooth"}}, {"name": "Ramp_Blocky"}, {"name": "Depth_Less", "type": "sampler2DShadow"}, {"name": "Line", "type": "sampler2D", "sampler": null}]
// glsl-es300 contains: uniform highp sampler2DShadow Depth_Less;

float read(Texture2D<float> map, SamplerState how) { return map.Sample(how, float2(0.625, 0.5)); }

[shader("pixel")]
float4 main() : SV_Target {
  float smooth = read(Ramp, Smooth);
  float blocky = read(Ramp, Blocky);
  return float4(smooth, blocky, Depth.SampleCmp(Less, 0.5, 0.1), Line[1] + Ramp[uint2(1, 0)]);
  // expect SV_Target: f32 ~0.005 0.75 1 1 1.4
}
