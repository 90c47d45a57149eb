// Threads that store the two halves of one word do not undo each other's stores.
// flags: -enable-16bit-types
struct Cell { float weight; int16_t left; uint16_t right; };
RWStructuredBuffer<int16_t> Shorts;
RWStructuredBuffer<half> Halves;
RWByteAddressBuffer Raw;
RWByteAddressBuffer Triples;
RWStructuredBuffer<Cell> Cells;
// wgsl contains: weight: f32

[numthreads(8, 1, 1)]
void main(uint i : SV_GroupIndex) {
  Shorts[i] = int16_t(-1 - int(i));    // expect Shorts: i16 -1 -2 -3 -4 -5 -6 -7 -8
  Halves[i] = half(i) / 2;             // expect Halves: f16 0 0.5 1 1.5 2 2.5 3 3.5
  Raw.Store<half>(i * 2, half(i + 1));  // expect Raw: f16 1 2 3 4 5 6
  Triples.Store<int16_t3>(i * 6, int16_t3(-1, i, 9));  // expect Triples: i16 -1 0 9, -1 1 9, -1 2 9, -1 3 9
  if (i == 0) Cells[0].left = -7;
  if (i == 1) Cells[0].right = 9;
  if (i == 2) Cells[0].weight = 2;  // expect Cells: f32 2 i16 -7 u16 9
}
