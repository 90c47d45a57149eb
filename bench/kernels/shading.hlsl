#include "common.hlsli"
struct Surface {
  float3 normal;
  float roughness;
  float3 albedo;
  float metalness;
};
[[vk::binding(1)]] StructuredBuffer<Surface> In;
[[vk::binding(2)]] RWStructuredBuffer<float4> Out;

float3 shade(Surface s, float3 n, float3 v, float3 l) {
  float3 h = normalize(v + l);
  float nl = saturate(dot(n, l)), nv = saturate(dot(n, v)), nh = saturate(dot(n, h));
  float a = 0.1 + s.roughness * s.roughness;
  float d = nh * nh * (a * a - 1) + 1;
  float visibility = 0.5 / max(lerp(2 * nl * nv, nl + nv, a), 0.001);
  float3 f0 = lerp(0.04, s.albedo, s.metalness);
  float3 fresnel = f0 + (1 - f0) * pow(1 - saturate(dot(v, h)) * 0.99, 5);
  return nl * (s.albedo * (1 - s.metalness) + fresnel * (a * a / (d * d) * visibility));
}

[numthreads(64, 1, 1)]
void main(uint id : SV_DispatchThreadID) {
  if (id >= size) return;
  Surface s = In[id];
  float3 n = normalize(s.normal + 0.01);
  float3 color = 0;
  for (int i = 0; i < 16; i++) color += shade(s, n, float3(0, 0, 1), normalize(float3(sin(i), cos(i), 1)));
  Out[id] = float4(color, 1);
}
