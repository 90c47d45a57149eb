RWTexture2D<float> Heat;           // texture Heat: r32float 2x1 f32 1 2
RWTexture2D<unorm float4> Color;   // texture Color: rgba8unorm 1x1
RWTexture1DArray<int4> Lines;      // texture Lines: rgba32sint 1x1x2
[[vk::image_format("rgba16f")]] RWTexture3D<float3> Volume;  // texture Volume: rgba16float 1x1x1
StructuredBuffer<int> In;          // buffer In: i32 1 2 -1

// reflection entryPoints.main.bindings.Heat.wgsl.storageTexture: {"access": "read-write", "format": "r32float"}
// reflection entryPoints.main.bindings.Color.wgsl.storageTexture: {"access": "write-only", "format": "rgba8unorm"}
[numthreads(1, 1, 1)]
void main() {
  int one = In[0], two = In[1], minus = In[2];
  Heat[int2(0, 0)] += Heat.Load(int2(one, 0)) + Heat[int2(two, 0)];
  Heat[int2(two, 0)] = 9;
  Heat[int2(minus, 0)] = 9;                     // expect Heat: f32 3 2
  Color[int2(0, 0)] = float4(0.2, two, minus, 1);  // expect Color: u8 51 255 0 255
  Lines[int2(0, one)] = int2(minus, two).xyxy;
  Lines[int2(0, two)] = 9;                      // expect Lines: i32 4*0 -1 2 -1 2
  Volume[int3(0, 0, 0)] = float3(1, 2, 3);      // expect Volume: f16 1 2 3 _
}
