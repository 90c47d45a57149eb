// A value that atomics built is the same for every thread after a barrier, so it may bound another.
struct Work { uint rounds; float2 unused; };
RWStructuredBuffer<uint> Out;
groupshared uint2 limits;
groupshared Work work;

[numthreads(4, 1, 1)]
void main(uint i : SV_GroupIndex) {
  if (i == 0) {
    limits = 0;
    work = (Work)0;
  }
  GroupMemoryBarrierWithGroupSync();
  InterlockedMax(limits.y, i);
  InterlockedAdd(work.rounds, 1);
  GroupMemoryBarrierWithGroupSync();
  Work copy = work;
  for (uint round = 0; round < limits.y + copy.rounds; round++) {
    InterlockedAdd(Out[0], 1);  // expect Out: u32 28
    GroupMemoryBarrierWithGroupSync();
  }
}
