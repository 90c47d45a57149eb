#include "common.hlsli"
[[vk::binding(1)]] StructuredBuffer<float> In;  // Two matrices, one after the other.
[[vk::binding(2)]] RWStructuredBuffer<float> Out;
groupshared float left[8][8], right[8][8];

[numthreads(8, 8, 1)]
void main(uint2 id : SV_DispatchThreadID, uint2 local : SV_GroupThreadID) {
  float sum = 0;
  for (uint tile = 0; tile < size; tile += 8) {
    left[local.y][local.x] = In[id.y * size + tile + local.x];
    right[local.y][local.x] = In[(size + tile + local.y) * size + id.x];
    GroupMemoryBarrierWithGroupSync();
    for (uint k = 0; k < 8; k++) sum += left[local.y][k] * right[k][local.x];
    GroupMemoryBarrierWithGroupSync();
  }
  Out[id.y * size + id.x] = sum;
}
