// targets: wgsl
StructuredBuffer<uint> In;

void uneven_end(uint lane) {
  for (uint i = lane; i < In[0] * 2; i += 4) GroupMemoryBarrierWithGroupSync();  // error: [divergent-barrier]
}

void uneven_step(uint lane) {
  for (uint i = lane; i < In[0] * 4; i += 2) GroupMemoryBarrierWithGroupSync();  // error: [divergent-barrier]
}

void own_end(uint lane) {
  if (lane < In[lane] * 4) GroupMemoryBarrierWithGroupSync();  // error: [divergent-barrier]
}

void own_step(uint lane) {
  uint i = lane;
  if (lane == 1) i += 4;
  if (i < 4) GroupMemoryBarrierWithGroupSync();  // error: [divergent-barrier]
}

[numthreads(4, 1, 1)]
void main(uint lane : SV_GroupIndex, uint3 id : SV_DispatchThreadID) {
  uneven_end(lane);
  uneven_step(lane);
  own_end(lane);
  own_step(lane);
  if (id.x > 4) GroupMemoryBarrierWithGroupSync();  // error: [divergent-barrier]
}
