// wgsl lacks: transpose
// buffer Object: f32 1 2 3 4, 5 6 7 8, 9 10 11 12, 13 14 15 16, 1 10 100
cbuffer Object {
  float4x4 World;
  float3 Normal;
};
RWStructuredBuffer<float3> Out;

[numthreads(1, 1, 1)]
void main() {
  Out[0] = mul((float3x3)World, Normal);                // expect Out: f32 951 1062 1173
  Out[1] = float3(mul(Normal, (float3x2)World), 0);     // expect Out: 321 765 0
}
