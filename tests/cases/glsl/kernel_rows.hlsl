// A thread's own element may be at `y * width + x`, for any width that all threads agree on.
// targets: glsl
// dispatch: 2 1
cbuffer Grid { uint2 Size; };   // buffer Grid: u32 3 2
RWStructuredBuffer<int> Cells;  // buffer Cells: i32 1 2 3 4 5 6 7
RWBuffer<uint> Pairs;           // buffer Pairs: u32 16*9

struct Ids {
  uint2 thread : SV_DispatchThreadID;
};

[numthreads(2, 2, 1)]
void main(Ids ids) {
  uint2 id = ids.thread;
  if (id.x >= Size.x) return;
  Cells[id.y * Size.x + id.x] *= 10;
  Cells[id.x + Size.x * id.y] += id.y;  // expect Cells: i32 10 20 30 41 51 61 7
  Pairs[(id.y * 4 + id.x) * 2 + 1] = id.x + 10 * id.y;  // expect Pairs: u32 9 0 9 1 9 2 9 9, 9 10 9 11 9 12 9 9
}
