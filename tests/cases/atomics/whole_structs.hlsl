// A struct with atomic members is still copied whole, in a buffer and in groupshared.
struct Tally {
  float3 at;
  uint hits;
  int2 range;
  uint bins[6];
  bool isOpen;
};
StructuredBuffer<Tally> Start;  // buffer Start: f32 1 2 3, u32 10, i32 0 0, u32 1 2 3 4 5 6, 1
RWStructuredBuffer<Tally> Tallies;
groupshared Tally local[2];

void count(inout uint destination) { InterlockedAdd(destination, 1); }

[numthreads(4, 1, 1)]
void main(uint i : SV_GroupIndex) {
  if (i == 0) Tallies[0] = local[1] = Start[0];
  AllMemoryBarrierWithGroupSync();
  InterlockedAdd(Tallies[0].hits, 1);
  InterlockedMin(Tallies[0].range.x, -int(i));
  InterlockedMax(local[1].range.y, int(i));
  count(local[1].bins[i / 2]);
  AllMemoryBarrierWithGroupSync();
  if (i == 0) Tallies[1] = local[1];
  if (i == 1) Tallies[2] = Tallies[0];
}
// expect Tallies: f32 1 2 3, u32 14, i32 -3 0, u32 1 2 3 4 5 6, 1
// expect Tallies: f32 1 2 3, u32 10, i32 0 3, u32 3 4 3 4 5 6, 1
// expect Tallies: f32 1 2 3, u32 14, i32 -3 0, u32 1 2 3 4 5 6, 1
