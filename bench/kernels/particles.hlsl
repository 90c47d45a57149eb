#include "common.hlsli"
struct Particle {
  float3 position;
  float age;
  float3 velocity;
  float drag;
};
[[vk::binding(1)]] StructuredBuffer<Particle> In;
[[vk::binding(2)]] RWStructuredBuffer<Particle> Out;

[numthreads(64, 1, 1)]
void main(uint id : SV_DispatchThreadID) {
  if (id >= size) return;
  Particle p = In[id];
  p.velocity += (float3(0, -9.8, 0) - p.velocity * p.drag) * 0.016;
  p.position += p.velocity * 0.016;
  if (p.position.y < 0.1) p.velocity = reflect(p.velocity, float3(0, 1, 0));
  p.age += 0.016;
  Out[id] = p;
}
