// Each condition takes a thread's id, and comes out the same for the whole group.
// except: glsl-es300 glsl-330
// variant: -O2
// dispatch: 2 1 1
StructuredBuffer<uint> In;     // buffer In: u32 14
RWStructuredBuffer<uint> Out;  // expect Out: u32 4*12 4*28
groupshared uint Total;

void count(uint lane) {
  GroupMemoryBarrierWithGroupSync();
  InterlockedAdd(Total, 1);
}

void count_rounds(uint lane, uint end) {
  for (uint i = lane; i < end; i += 4) count(lane);
}

[numthreads(4, 1, 1)]
void main(uint3 id : SV_DispatchThreadID, uint3 thread : SV_GroupThreadID, uint3 group : SV_GroupID) {
  if (thread.x == 0) Total = 0;
  count_rounds(thread.x, In[0] / 4 * 4);                         // Three rounds
  if (id.x - thread.x == 4) count(thread.x);                     // Group 1
  if (id.x > 3) count(thread.x);                                 // Group 1
  if (group.x * 8 + thread.x * 2 >= (In[0] & ~7)) count(thread.x);  // Group 1
  uint2 tile = id.xy >> 2;
  if (tile.x == 1) count(thread.x);                              // Group 1
  GroupMemoryBarrierWithGroupSync();
  Out[id.x] = Total;
}
