Texture2D<float2> Map;  // texture Map: rg8unorm 2x2 u8 0 255, 51 204, 102 153, 153 102
Texture2D<uint> Ids;    // texture Ids: r32uint 2x2 u32 1 2 3 4
SamplerState Nearest;   // sampler Nearest: nearest repeat
StructuredBuffer<int> In;  // buffer In: i32 1
RWStructuredBuffer<float4> Out;

[numthreads(1, 1, 1)]
void main() {
  Out[0] = Map.Gather(Nearest, 0.5);                       // expect Out: f32 ~0.001 0.4 0.6 0.2 0
  Out[1] = Map.GatherGreen(Nearest, 0.5);                  // expect Out: 0.6 0.4 0.8 1
  Out[2] = Map.GatherRed(Nearest, 0.5, int2(In[0], 0));    // expect Out: 0.6 0.4 0 0.2
  Out[3] = Map.GatherRed(Nearest, 0.5, int2(0, 21));       // expect Out: 0 0.2 0.6 0.4
  Out[4] = Map.GatherRed(Nearest, 0.5, 0, int2(1, 0), int2(0, 1), int2(1, 1));  // expect Out: 0.4 0.4 0.6 0.6
  Out[5] = Ids.Gather(Nearest, 0.5);                       // expect Out: 3 4 2 1
}
