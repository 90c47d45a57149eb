// wgsl contains: workgroupUniformLoad(&Plan)
// wgsl lacks: from_first_thread
StructuredBuffer<uint> In;     // buffer In: u32 3
RWStructuredBuffer<uint> Out;  // expect Out: u32 1 0
groupshared uint2 Plan;
groupshared uint Tokens[2];

[numthreads(2, 1, 1)]
void main(uint lane : SV_GroupIndex) {
  if (lane == 0) Plan = uint2(0, In[0]);
  Tokens[lane] = lane;
  GroupMemoryBarrierWithGroupSync();
  for (uint turn = 0; turn < Plan.y; turn++) {
    uint other = Tokens[1 - lane];
    GroupMemoryBarrierWithGroupSync();
    Tokens[lane] = other;
    GroupMemoryBarrierWithGroupSync();
  }
  Out[lane] = Tokens[lane];
}
