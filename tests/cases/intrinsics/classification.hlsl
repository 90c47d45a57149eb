StructuredBuffer<float4> In;  // buffer In: f32 1 nan inf 0
RWStructuredBuffer<uint4> Out;

[numthreads(1, 1, 1)]
void main() {
  Out[0] = isnan(In[0]);     // expect Out: u32 0 1 0 0
  Out[1] = isinf(In[0]);     // expect Out: 0 0 1 0
  Out[2] = isfinite(In[0]);  // expect Out: 1 0 0 1
  Out[3] = isnormal(In[0]);  // expect Out: 1 0 0 0
}
