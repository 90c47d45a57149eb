Texture2D<float> Shadow;  // texture Shadow: depth32float 2x2 mips=2 f32 0.25 0.75 0.25 0.75, 0.9
SamplerComparisonState Less;  // sampler Less: linear compare=less
SamplerState Nearest;         // sampler Nearest: nearest
RWStructuredBuffer<float4> Out;

// reflection entryPoints.main.bindings.Shadow.wgsl.texture: {"sampleType": "depth"}
// reflection entryPoints.main.bindings.Nearest.wgsl.sampler: {"type": "non-filtering"}
[numthreads(1, 1, 1)]
void main() {
  Out[0] = float4(Shadow.SampleCmpLevelZero(Less, 0.5, 0.5), Shadow.SampleCmpLevelZero(Less, 0.25, 0.5, int2(1, 0)),
                  Shadow.SampleLevel(Nearest, 0.75, 0), Shadow.Load(int3(0, 0, 1)));
  // expect Out: f32 ~0.01 0.5 1 0.75 0.9
  Out[1] = Shadow.GatherCmp(Less, 0.5, 0.5);  // expect Out: 0 1 1 0
  Out[2] = Shadow.Gather(Nearest, 0.5);       // expect Out: 0.25 0.75 0.75 0.25
  Out[3] = float4(Shadow.SampleCmpLevel(Less, 0.5, 0.8, 1), Shadow.SampleCmpLevel(Less, 0.5, 0.95, 1),
                  Shadow.SampleCmpGrad(Less, 0.5, 0.8, 1, 1), Shadow.SampleCmpGrad(Less, 0.5, 0.5, 0, 0));
  // expect Out: 1 0 1 0.5
  Out[4] = float4(Shadow.GatherCmpGreen(Less, 0.5, 0.5).x, Shadow.GatherCmpAlpha(Less, 0.5, 0.5).x,
                  Shadow.SampleGrad(Nearest, 0.5, 1, 1), 0);
  // expect Out: 0 1 0.9 0
}
