// variant: -Gis
// variant: -O2
// Summed from the left, 2^24 absorbs each 1; in any other order, or fused, some would be left.
StructuredBuffer<float4> In;  // buffer In: f32 16777216 1 1 -16777216, 1 1 1 1, 1.000244140625 1.00048828125 3 4
RWStructuredBuffer<float4> Out;

[numthreads(1, 1, 1)]
void main() {
  float4 uneven = In[0], ones = In[1];
  float near = In[2].x, square = In[2].y;
  float2 legs = In[2].zw;
  precise float4 sums = float4(dot(uneven, ones), mul(float2x4(ones, uneven), ones).y,
                               mul(uneven, float4x2(ones, ones)).x, mul(float2x4(uneven, ones), float4x2(ones, ones))[0].y);
  Out[0] = sums;  // expect Out: f32 0 0 0 0
  precise float4 unfused = float4(mad(near, near, -square), cross(float3(near, square, 0), float3(1, near, 0)).z,
                                  determinant(float2x2(near, square, 1, near)), lerp(uneven.x, 0.25, ones.x));
  Out[1] = unfused;  // expect Out: 0 0 0 0

  precise float4 lengths = float4(length(legs), distance(legs, -legs), normalize(legs));
  Out[2] = lengths;  // expect Out: ~0.00001 5 10 0.6 0.8
  precise float4 rays = float4(reflect(legs, float2(0, ones.x)), refract(float2(0.8, -0.6), float2(0, ones.x), 0.75));
  Out[3] = rays;  // expect Out: 3 -4 0.6 -0.8
  precise float4 others = float4(faceforward(legs, legs, ones.xy), smoothstep(2, 6, legs.x),
                                 determinant(float3x3(legs, 1, 2, legs, 5, 6, 8)));
  Out[4] = others;  // expect Out: -3 -4 0.15625 13
  float2x2 m = float2x2(legs, ones.xy);
  precise float2x2 rows = mul(m, legs.x) - m + m;
  Out[5] = float4(rows[0], rows[1]);  // expect Out: 9 12 3 3
}
// wgsl lacks: dot(
