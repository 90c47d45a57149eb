// A comparison past the first level follows its sampler's filters, address modes, range and function.
// targets: wgsl
Texture2D<float> Shadow;  // texture Shadow: depth32float 4x2 mips=3 f32 8*0, 0.25 0.75, 1
SamplerComparisonState Blend;   // sampler Blend: linear compare=less
SamplerComparisonState Point;   // sampler Point: nearest compare=less
SamplerComparisonState Wrap;    // sampler Wrap: linear repeat compare=less
SamplerComparisonState Mirror;  // sampler Mirror: nearest mirror-repeat compare=not-equal
SamplerComparisonState Fixed;   // sampler Fixed: compare=less-equal clamps=1 minLod=2
RWStructuredBuffer<float4> Out;

// reflection entryPoints.main.bindings.Wrap: {"role": "sampler-state", "bufferSize": 64}
[numthreads(1, 1, 1)]
void main() {
  Out[0] = float4(Shadow.SampleCmpLevel(Blend, 0.625, 0.5, 1), Shadow.SampleCmpLevel(Point, 0.625, 0.5, 1),
                  Shadow.SampleCmpLevel(Wrap, 1.125, 0.5, 1), Shadow.SampleCmpLevel(Blend, 1.125, 0.5, 1));
  // expect Out: f32 ~0.001 0.75 1 0.25 1
  Out[1] = float4(Shadow.SampleCmpLevel(Blend, 0.25, 0.5, 1.25), Shadow.SampleCmpLevel(Point, 0.25, 0.5, 1.25),
                  Shadow.SampleCmpLevel(Point, 0.25, 0.5, 1.75), Shadow.SampleCmpLevel(Blend, 0.25, 0.5, 9));
  // expect Out: 0.25 0 1 1
  Out[2] = float4(Shadow.SampleCmpLevel(Mirror, 1.25, 0.75, 1), Shadow.SampleCmpLevel(Mirror, 1.75, 0.75, 1),
                  Shadow.SampleCmpLevel(Point, 0.25, 0.5, 1, int2(1, 0)), Shadow.SampleCmpLevel(Fixed, 0, 1.5, 1));
  // expect Out: 0 1 1 1
  float2 texel = float2(0.25, 0);
  Out[3] = float4(Shadow.SampleCmpGrad(Point, 0.75, 0.5, texel, 0), Shadow.SampleCmpGrad(Point, 0.75, 0.5, 2 * texel, 0),
                  Shadow.SampleCmpGrad(Point, 0.25, 0.5, texel, 0, 0, 2), 0);
  // expect Out: 0 1 1 0
}
