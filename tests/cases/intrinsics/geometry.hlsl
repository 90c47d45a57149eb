StructuredBuffer<float4> In;  // buffer In: f32 3 4 0 2, 0 1 0 -1
RWStructuredBuffer<float4> Out;

[numthreads(1, 1, 1)]
void main() {
  float4 a = In[0], b = In[1];
  Out[0] = float4(length(a.xy), distance(a.xy, b.xy), dot(a.xyz, b), dot(a, 1));
  // expect Out: f32 ~0.001 5 4.24264 4 9
  Out[1] = float4(cross(a.xyz, b.xyz), dot(int2(a.xy), int2(b.yw)));  // expect Out: 0 0 3 -1
  Out[2] = float4(normalize(a.xy), reflect(a.xy, b.xy));              // expect Out: 0.6 0.8 3 -4
  Out[3] = float4(refract(float2(0.6, -0.8), b.xy, 1 / a.w), faceforward(a.xy, b.xy, b.xy));
  // expect Out: 0.3 -0.95394 -3 -4

  // Targets have these only on vectors.
  Out[4] = float4(length(b.w), distance(a.x, b.w), dot(a.x, a.y), normalize(-a.x));  // expect Out: 1 4 12 -1
  Out[5] = float4(reflect(a.x, b.y), refract(b.w, b.y, 0.5), faceforward(a.x, b.w, b.y), 0);
  // expect Out: -3 -1 3 0

  Out[6] = lit(a.x, a.w, a.x);  // expect Out: 1 3 8 1
  Out[7] = lit(b.w, a.w, a.x);  // expect Out: 1 0 0 1
  Out[8] = dst(a, b);           // expect Out: 1 4 0 -1
}
