StructuredBuffer<float> In;  // buffer In: f32 1 2 3 4
RWStructuredBuffer<float4> Out;

[numthreads(1, 1, 1)]
void main() {
  float2x2 m = {In[0], In[1], In[2], In[3]};
  // Operators work by component.
  Out[0] = (float4)(m * m - 2 * m);  // expect Out: f32 -1 0 3 8
  Out[1] = (float4)(12 / m);         // expect Out: 12 6 4 3
  int2x2 whole = m;
  whole <<= 1;
  Out[2] = (float4)(whole > 4);  // expect Out: 0 0 1 1
  float3x3 wide = 1;
  wide *= In[3];
  float1x4 line_of = float4(m[1], ((float2x2)wide)[0]);
  Out[3] = -line_of[0];  // expect Out: -3 -4 -4 -4
}
