// variant: -Gis
// (1 + 2^-12)^2 rounds away its last bit, which a fused multiply-add would keep.
StructuredBuffer<float> In;  // buffer In: f32 1.000244140625 1.00048828125 16777216 1
RWStructuredBuffer<float> Out;

[numthreads(1, 1, 1)]
void main() {
  precise float unfused = In[0] * In[0] - In[1];
  Out[0] = unfused;  // expect Out: f32 0
  float large = In[2];
  precise float absorbed = (large + In[3]) - large;
  Out[1] = absorbed;  // expect Out: 0
}
