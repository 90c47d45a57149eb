Texture2D<uint> Ids;         // texture Ids: r32uint 2x2 mips=2 u32 1 2 3 0xffffffff, 5
Texture3D<int> Cells;        // texture Cells: r32sint 1x1x2 i32 -7 -8
Texture1DArray<uint> Lines;  // texture Lines: r32uint 2x1x2 u32 10 11 12 13
SamplerState Clamp;          // sampler Clamp: nearest
SamplerState Wrap;           // sampler Wrap: nearest repeat
RWStructuredBuffer<uint4> Out;

[numthreads(1, 1, 1)]
void main() {
  Out[0] = uint4(Ids.SampleLevel(Clamp, 1.25, 0), Ids.SampleLevel(Wrap, float2(1.25, -0.25), 0),
                 Ids.SampleLevel(Wrap, 0.25, 0, int2(1, 0)), Ids.SampleLevel(Wrap, 0.25, 0.75));
  // expect Out: u32 0xffffffff 3 2 5
  Out[1] = uint4(Ids.SampleGrad(Clamp, 0.25, 1, 1), -Cells.SampleLevel(Clamp, 0.75, 0),
                 Lines.SampleLevel(Clamp, float2(0.25, 0.9), 0), Lines.SampleLevel(Wrap, float2(-0.25, -3), 0));
  // expect Out: 5 8 12 11
}
