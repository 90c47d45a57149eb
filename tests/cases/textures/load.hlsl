Texture2D<float2> Map;        // texture Map: rg32float 2x2 mips=2 f32 1 2 3 4 5 6 7 8, 9 10
Texture2DArray<int> Layers;   // texture Layers: r32sint 1x1x2 i32 -1 -2
Texture3D<uint> Volume;       // texture Volume: r32uint 1x1x2 u32 7 8
StructuredBuffer<int> In;     // buffer In: i32 1 2 -1
RWStructuredBuffer<float2> Out;

// reflection entryPoints.main.bindings.Map.wgsl.texture: {"sampleType": "unfilterable-float"}
[numthreads(1, 1, 1)]
void main() {
  int one = In[0], two = In[1], minus = In[2];
  Out[0] = Map.Load(int3(one, one, 0));           // expect Out: f32 7 8
  Out[1] = Map.Load(int3(0, 0, one));             // expect Out: 9 10
  Out[2] = Map.Load(uint3(one, one, 0), int2(-1, 0));  // expect Out: 5 6
  Out[3] = Map[uint2(one, 0)];                    // expect Out: 3 4
  Out[4] = float2(Layers.Load(int4(0, 0, one, 0)), Volume.Load(int4(0, 0, one, 0)));  // expect Out: -2 8

  // Out of range, each gives zero.
  Out[5] = Map.Load(int3(two, 0, 0));    // expect Out: 0 0
  Out[6] = Map.Load(int3(0, minus, 0));  // expect Out: 0 0
  Out[7] = Map.Load(int3(one, 0, one));  // expect Out: 0 0
  Out[8] = Map.Load(int3(0, 0, two));    // expect Out: 0 0
  Out[9] = float2(Layers.Load(int4(0, 0, two, 0)), Volume[int3(0, 0, two)]);  // expect Out: 0 0
}
