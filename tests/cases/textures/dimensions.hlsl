Texture2DArray Layers;  // texture Layers: rgba8unorm 8x4x3 mips=3
Texture1DArray Lines;   // texture Lines: rgba8unorm 4x1x2
Texture3D Volume;       // texture Volume: rgba8unorm 2x4x8
Texture2DMS<float4> Samples;  // texture Samples: rgba8unorm 2x1 samples=4
RWStructuredBuffer<float4> Out;

[numthreads(1, 1, 1)]
void main() {
  float4 size = 0;
  Layers.GetDimensions(1, size.x, size.y, size.z, size.w);
  Out[0] = size;  // expect Out: f32 4 2 3 3
  uint4 whole = 0;
  Volume.GetDimensions(whole.x, whole.y, whole.z);
  Out[1] = whole;  // expect Out: 2 4 8 0
  Lines.GetDimensions(whole.x, whole.y);
  Out.GetDimensions(whole.z, whole.w);
  Out[2] = whole;  // expect Out: 4 2 6 16
  Layers.GetDimensions(3, size.x, size.y, size.z, size.w);
  Out[3] = size;  // expect Out: 0 0 _ 3
  Samples.GetDimensions(whole.x, whole.y, whole.z);
  Out[4] = whole.xyzz;  // expect Out: 2 1 4 4
  Out[5] = float4(Samples.GetSamplePosition(1), Samples.GetSamplePosition(4));  // expect Out: 0.375 -0.125 0 0
}
