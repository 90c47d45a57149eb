// Level 1 has 2x2 faces. Only the top left texel of +X, and all of +Z, are far.
// targets: wgsl
TextureCube<float> Shadow;
// texture Shadow: depth32float 4x4x6 mips=3 f32 96*0, 1 0 0 0, 12*0, 4*1, 4*0, 0 1 0 0 0 0
SamplerComparisonState Blend;  // sampler Blend: linear compare=less
SamplerComparisonState Point;  // sampler Point: compare=less
RWStructuredBuffer<float4> Out;

float blended(float3 direction, float level) { return Shadow.SampleCmpLevel(Blend, direction, 0.5, level); }

[numthreads(1, 1, 1)]
void main() {
  Out[0] = float4(blended(float3(2, 1, 1), 1), blended(float3(3, 0, 0), 1), blended(float3(0, 0, 1), 1),
                  blended(float3(-1, 0, 0), 1.5));
  // expect Out: f32 ~0.001 1 0.25 1 0.5
  // A quarter of a texel from the edge between -X and +Z.
  Out[1] = float4(blended(float3(-1, 0, 0.75), 1), Shadow.SampleCmpLevel(Point, float3(1, 0.1, 0.1), 0.5, 1),
                  Shadow.GatherCmpGreen(Point, 1, 0.5).x, Shadow.GatherCmpAlpha(Point, 1, 0.5).x);
  // expect Out: 0.25 1 0 1
}
