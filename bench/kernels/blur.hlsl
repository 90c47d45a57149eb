#include "common.hlsli"
[[vk::binding(1)]] StructuredBuffer<float4> In;
[[vk::binding(2)]] RWStructuredBuffer<float4> Out;
static const float kWeights[5] = {0.0625, 0.25, 0.375, 0.25, 0.0625};

[numthreads(8, 8, 1)]
void main(int2 id : SV_DispatchThreadID) {
  float4 sum = 0;
  for (int y = 0; y < 5; y++) {
    for (int x = 0; x < 5; x++) {
      int2 at = clamp(id + int2(x, y) - 2, 0, int(size) - 1);
      sum += In[at.y * size + at.x] * (kWeights[x] * kWeights[y]);
    }
  }
  Out[id.y * size + id.x] = sum;
}
