StructuredBuffer<int> In;  // buffer In: i32 3 35 -16
RWStructuredBuffer<int> Out;

[numthreads(1, 1, 1)]
void main() {
  Out[0] = In[0] << In[1];  // expect Out: i32 24
  Out[1] = In[0] << 33;     // expect Out: 6
  uint far = 34;
  Out[2] = In[2] >> far;  // expect Out: -4
  int2 pair = int2(In[0], In[2]) << far;
  Out[3] = pair.x;      // expect Out: 12
  Out[4] = pair.y;      // expect Out: -64
  Out[5] = 1 << In[0];  // expect Out: 8
}
