// Neighbouring threads are a texel of level 1 apart.
// flags: -T cs_6_8
// targets: wgsl msl
Texture2D<float> Map;         // texture Map: r8unorm 4x4 mips=3 u8 16*0 4*51 102
Texture2D<float> Shadow;      // texture Shadow: depth32float 4x4 mips=3 f32 16*0 4*1 0
Texture2D<uint> Ids;          // texture Ids: r32uint 4x4 mips=3 u32 16*0 4*7 9
SamplerState Nearest;         // sampler Nearest: nearest
SamplerComparisonState Less;  // sampler Less: compare=less
RWStructuredBuffer<float4> Out;

[numthreads(2, 2, 1)]
void main(uint2 id : SV_GroupThreadID) {
  float2 uv = (id + 0.5) / 2;
  float4 colors = float4(Map.Sample(Nearest, uv), Map.SampleBias(Nearest, uv, 1), Map.Sample(Nearest, uv, 0, 2),
                         Map.CalculateLevelOfDetail(Nearest, uv));
  float4 others = float4(Shadow.SampleCmp(Less, uv, 0.5), Shadow.SampleCmpBias(Less, uv, 0.5, 1),
                         Ids.Sample(Nearest, uv), Ids.SampleBias(Nearest, uv, 1));
  if (any(id != 1)) return;
  Out[0] = colors;  // expect Out: f32 ~0.01 0.2 0.4 0.4 1
  Out[1] = others;  // expect Out: 1 0 7 9
}
