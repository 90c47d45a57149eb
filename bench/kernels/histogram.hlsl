#include "common.hlsli"
[[vk::binding(1)]] StructuredBuffer<float4> In;
[[vk::binding(2)]] RWStructuredBuffer<uint> Out;
groupshared uint bins[256];

[numthreads(256, 1, 1)]
void main(uint id : SV_DispatchThreadID, uint local : SV_GroupIndex) {
  bins[local] = 0;
  GroupMemoryBarrierWithGroupSync();
  if (id < size) {
    float luminance = dot(In[id].rgb, float3(0.25, 0.5, 0.25));
    InterlockedAdd(bins[uint(saturate(luminance) * 255)], 1);
  }
  GroupMemoryBarrierWithGroupSync();
  InterlockedAdd(Out[local], bins[local]);
}
