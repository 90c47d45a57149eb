// Each condition is the same for a whole group, though not by WGSL's rules.
// dispatch: 2 1 1
RWStructuredBuffer<uint> Flags;  // buffer Flags: u32 0 1
RWStructuredBuffer<uint> Out;    // expect Out: u32 1 0 12 13
groupshared uint Slots[2];
groupshared uint Arrivals;
static uint Group;

struct Ids {
  uint3 thread : SV_DispatchThreadID;
  uint3 group : SV_GroupID;
  uint lane : SV_GroupIndex;
};

uint same(uint x) { return x; }

void swap_if(bool wanted, uint lane, inout uint value) {
  if (!wanted) return;
  Slots[lane] = value;
  GroupMemoryBarrierWithGroupSync();
  value = Slots[1 - lane];
  GroupMemoryBarrierWithGroupSync();
}

[numthreads(2, 1, 1)]
void main(Ids ids) {
  uint value = same(ids.thread.x);
  Group = ids.group.x;
  if (ids.lane == 0) Arrivals = 0;
  GroupMemoryBarrierWithGroupSync();
  InterlockedAdd(Arrivals, 1);
  GroupMemoryBarrierWithGroupSync();

  swap_if(Flags[same(ids.group.x)] != 0, ids.lane, value);  // Group 1
  swap_if(Group == 1, ids.lane, value);                     // Group 1
  swap_if(Arrivals == 2, ids.lane, value);                  // Both
  swap_if(ids.thread.x / 2 == 1, ids.lane, value);          // Group 1
  swap_if(ids.thread.y == 1, ids.lane, value);              // Neither
  uint2 mixed = uint2(ids.lane, ids.group.x);
  swap_if(mixed.y == 7, mixed.x, value);                    // Neither
  Out[ids.thread.x] = value + Group * 10;
}
