// Only the low four bits of an offset count, or six in a gather.
Texture2D<float> Map;      // texture Map: r32float 3x1 f32 1 2 3
SamplerState Nearest;      // sampler Nearest: nearest
StructuredBuffer<int> In;  // buffer In: i32 15
RWStructuredBuffer<float4> Out;

[numthreads(1, 1, 1)]
void main() {
  int2 offset = int2(In[0], 0);
  Out[0] = float4(Map.SampleLevel(Nearest, 0.5, 0, offset), Map.Load(int3(1, 0, 0), offset),
                  Map.GatherRed(Nearest, 0.6, offset).x, Map.GatherRed(Nearest, 0.6, offset + int2(48, 0)).x);
  // expect Out: f32 1 1 3 1
}
