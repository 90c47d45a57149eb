// targets: wgsl
TextureCube<float> Shadow;
SamplerComparisonState Less;
RWStructuredBuffer<float> Out;

[numthreads(1, 1, 1)]
void main() {
  Out[0] = Shadow.SampleCmpLevel(Less, 1, 0.5, 2);  // error: [cube-comparison]
}
