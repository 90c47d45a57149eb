// Each pixel covers one texel of level 1, where only the left column is far. Level 2 is far.
// targets: wgsl msl
#include "fullscreen.hlsli"
Texture2D<float> Shadow;      // texture Shadow: depth32float 4x4 mips=3 f32 16*0, 1 0 1 0, 1
SamplerComparisonState Less;  // sampler Less: repeat compare=less
StructuredBuffer<int> In;     // buffer In: i32 1

// draw: 2x2
// expect SV_Target: f32 1 0 0 1, 0 1 0 1
[shader("pixel")]
float4 main(float4 position : SV_Position, float2 uv : TEXCOORD0) : SV_Target {
  return float4(Shadow.SampleCmp(Less, uv, 0.5), Shadow.SampleCmp(Less, uv, 0.5, int2(In[0], 0)),
                Shadow.SampleCmpBias(Less, uv, 0.5, -1), Shadow.SampleCmp(Less, uv, 0.5, 0, 2 * In[0]));
}
