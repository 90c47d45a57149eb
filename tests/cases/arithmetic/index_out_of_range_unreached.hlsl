StructuredBuffer<uint> In;  // buffer In: u32 0
RWStructuredBuffer<uint> Out;

[numthreads(1, 1, 1)]
void main() {
  uint changing[2] = {5, 6};
  changing[In[0]] += 1;
  const uint2 fixed = uint2(7, In[0]);
  int past = 2;
  int before = -1;
  Out[0] = changing[0];  // expect Out: u32 6
  if (In[0] != 0) Out[before] = changing[past] + fixed[past];
}
