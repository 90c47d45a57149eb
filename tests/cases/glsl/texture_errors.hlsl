// targets: glsl-es310 glsl-450
RWTexture2D<float> Many[100];
Texture2D<uint> Ids;
SamplerComparisonState Less;

[numthreads(1, 1, 1)]
void main() {
  float lit = Ids.SampleCmpLevelZero(Less, 0.5, 0.5);  // error(glsl): GLSL has no comparisons with integer textures
  Many[90][uint2(0, 0)] = lit;  // error(glsl): 'Many' would be image unit 90 of 80
}
