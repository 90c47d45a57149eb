// targets: wgsl
// flags: --array-size Layers=2
// variant: --keep-unused
Texture2DMSArray<float> Layers;
// texture Layers[0]: r32float 2x1 samples=4 f32 1 2 3 4 5 6 7 8
// texture Layers[1]: r32float 2x1 samples=4 f32 11 12 13 14 15 16 17 18
StructuredBuffer<int> In;  // buffer In: i32 0 1 2 -1
RWStructuredBuffer<float4> Out;

float texel(Texture2DMSArray<float> layers, int layer) { return layers.Load(int3(1, 0, layer), 2); }

[numthreads(1, 1, 1)]
void main() {
  Out[0] = float4(texel(Layers, In[0]), texel(Layers, In[1]), texel(Layers, In[2]), texel(Layers, In[3]));
  // expect Out: f32 7 17 0 0
  uint4 size;
  Layers.GetDimensions(size.x, size.y, size.z, size.w);
  Out[1] = size;  // expect Out: 2 1 2 4
  Out[2] = float4(Layers[uint3(0, 0, 1)], Layers.sample[3][uint3(0, 0, 0)], Layers[uint3(0, 0, 2)], Layers[uint3(2, 0, 1)]);
  // expect Out: 11 4 0 0
}
