// Every atomic on a texel, from several threads. Those out of range do nothing.
// targets: wgsl msl
RWTexture2DArray<int> Cells;  // buffer Cells: i32 0 -1 0 0, 0 0 5 9
// buffer Cells.texture-size: u32 2 2 2 2
RWStructuredBuffer<int> Out;

[numthreads(4, 1, 1)]
void main(int i : SV_GroupIndex) {
  InterlockedAdd(Cells[uint3(0, 0, 0)], i);
  InterlockedAnd(Cells[uint3(1, 0, 0)], ~(1 << i));
  InterlockedOr(Cells[uint3(0, 1, 0)], 1 << i);
  InterlockedXor(Cells[uint3(1, 1, 0)], 3 << i);
  InterlockedMin(Cells[uint3(0, 0, 1)], -i);
  InterlockedMax(Cells[uint3(1, 0, 1)], i - 1);
  InterlockedCompareStore(Cells[uint3(0, 1, 1)], 5, 6);
  InterlockedAdd(Cells[uint3(2, 0, 0)], 100);
  if (i == 0) InterlockedExchange(Cells[uint3(1, 1, 1)], 1, Out[0]);  // expect Out: i32 9
}
// expect Cells: i32 6 -16 15 17, -3 2 6 1
