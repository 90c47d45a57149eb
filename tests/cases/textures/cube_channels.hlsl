// targets: msl glsl-450
TextureCube<float> Shadow;
SamplerComparisonState Less;
RWStructuredBuffer<float4> Out;

[numthreads(1, 1, 1)]
void main() {
  Out[0] = Shadow.GatherCmpGreen(Less, 1, 0.5);  // error: [cube-comparison]
}
