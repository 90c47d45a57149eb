#include "common.hlsli"
[[vk::binding(1)]] StructuredBuffer<float> In;
[[vk::binding(2)]] RWStructuredBuffer<float> Out;
groupshared float sums[256];

[numthreads(256, 1, 1)]
void main(uint id : SV_DispatchThreadID, uint local : SV_GroupIndex) {
  sums[local] = id < size ? In[id] : 0;
  for (uint stride = 1; stride < 256; stride *= 2) {
    GroupMemoryBarrierWithGroupSync();
    float earlier = 0;
    if (local >= stride) earlier = sums[local - stride];
    GroupMemoryBarrierWithGroupSync();
    sums[local] += earlier;
  }
  Out[id] = sums[local];
}
