// The settings that WebGPU's samplers lack.
// flags: --shader-sampler Border --shader-sampler Once --shader-sampler Least --shader-sampler Biased
// flags: --shader-sampler Lit
Texture2D<float> Map;        // texture Map: r32float 2x2 mips=2 f32 1 2 3 4, 10
Texture2D<float> Shadow;     // texture Shadow: depth32float 1x1 f32 0.25
SamplerState Border;         // sampler Border: linear border border=8
SamplerState Once;           // sampler Once: nearest mirror-once
SamplerState Least;          // sampler Least: linear reduce=minimum
SamplerState Biased;         // sampler Biased: linear bias=0.5
SamplerComparisonState Lit;  // sampler Lit: linear border border=1 compare=less
RWStructuredBuffer<float4> Out;

[numthreads(1, 1, 1)]
void main() {
  Out[0] = float4(Map.SampleLevel(Border, 0.5, 0), Map.SampleLevel(Border, float2(0, 0.25), 0),
                  Map.SampleLevel(Border, 3, 0), Map.SampleLevel(Border, float2(1, 0.5), 1));
  // expect Out: f32 ~0.001 2.5 4.5 8 9
  Out[1] = Map.Gather(Border, float2(1, 0.5));  // expect Out: 4 8 8 2
  Out[2] = float4(Map.SampleLevel(Once, float2(-0.75, -0.25), 0), Map.SampleLevel(Once, -1.75, 0),
                  Map.SampleLevel(Least, float2(0.5, 0.75), 0), Map.SampleLevel(Biased, 0.25, 0));
  // expect Out: 2 4 3 5.5
  Out[3] = float4(Shadow.SampleCmpLevelZero(Lit, 0.5, 0.5), Shadow.SampleCmpLevelZero(Lit, float2(1, 0.5), 0.5),
                  Shadow.GatherCmp(Lit, 0.75, 0.5).zw);
  // expect Out: 0 0.5 1 0
}
