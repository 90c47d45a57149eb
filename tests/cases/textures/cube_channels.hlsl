// A depth texture's green and blue are zero, and its alpha is one.
// except: glsl-es300 glsl-330
TextureCube<float> Shadow;    // texture Shadow: depth32float 1x1x6 f32 6*0.75
SamplerComparisonState Less;  // sampler Less: compare=less
RWStructuredBuffer<float4> Out;

[numthreads(1, 1, 1)]
void main() {
  Out[0] = Shadow.GatherCmpGreen(Less, 1, 0.5);  // expect Out: f32 4*0
  Out[1] = Shadow.GatherCmpBlue(Less, 1, -0.5);  // expect Out: 4*1
  Out[2] = Shadow.GatherCmpAlpha(Less, 1, 0.9);  // expect Out: 4*1
}
