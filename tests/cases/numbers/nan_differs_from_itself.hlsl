StructuredBuffer<float2> In;  // buffer In: f32 nan 1
RWStructuredBuffer<uint> Out;

[numthreads(1, 1, 1)]
void main() {
  float2 v = In[0];
  Out[0] = v.x != v.x;  // expect Out: u32 1
  v = v.yx;
  Out[1] = v.x != v.x;          // expect Out: 0
  Out[2] = all(v == v);         // expect Out: 0
  Out[3] = In[0].x != In[0].x;  // expect Out: 1
  float x = v.x;
  Out[4] = x != (x = 2);  // expect Out: 1
}
