// wgsl lacks: workgroupUniformLoad
StructuredBuffer<uint> In;     // buffer In: u32 2
RWStructuredBuffer<uint> Out;  // expect Out: u32 20 1
groupshared uint Totals[2];

[numthreads(2, 1, 1)]
void main(uint lane : SV_GroupIndex) {
  uint i;
  Totals[lane] = 0;
  for (i = 0; i < lane; i++) Totals[lane] += 1;
  for (i = 0; i < In[0]; i++) {
    GroupMemoryBarrierWithGroupSync();
    if (lane == 1) continue;
    Totals[0] += 10 * Totals[1];
  }
  if (lane == 0) GroupMemoryBarrier();
  Out[lane] = Totals[lane];
}
