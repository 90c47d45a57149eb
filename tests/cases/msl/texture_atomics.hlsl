// targets: msl
// flags: --msl-version 3.1
// msl contains: texture2d_array<int, access::read_write>
RWTexture2DArray<int> Heat;  // texture Heat: r32sint 2x1x2 i32 1 2 3 4
RWStructuredBuffer<int> Out;

[numthreads(4, 1, 1)]
void main(uint i : SV_GroupIndex) {
  InterlockedAdd(Heat[uint3(0, 0, 0)], i);
  InterlockedMin(Heat[uint3(1, 0, 0)], -int(i));
  if (i > 0) return;
  InterlockedCompareExchange(Heat[uint3(0, 0, 1)], 3, 30, Out[0]);
  InterlockedCompareExchange(Heat[uint3(1, 0, 1)], 3, 40, Out[1]);
  // expect Heat: i32 7 -3 30 4
  // expect Out: i32 3 4
}
