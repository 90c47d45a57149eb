// A validator may judge the constant components of a vector whose others are not constants.
StructuredBuffer<int> In;  // buffer In: i32 2 -64
RWStructuredBuffer<int3> Out;

[numthreads(1, 1, 1)]
void main() {
  uint3 amounts = uint3(In[0], uint2(33, In[0]));
  Out[0] = In[1] >> amounts;                       // expect Out: i32 -16 -32 -16
  Out[1] = 1u << uint3(In[0], 1, 0x1000003);       // expect Out: 4 2 8
  Out[2] = In[1] / int3(In[0], 0, 4);              // expect Out: -32 _ -16
  Out[3] = In[1] % int3(0, In[0] + 1, 5);          // expect Out: _ -1 -4
  Out[4] = 9u / uint3(In[0], 0, 4);                // expect Out: 4 -1 2
  Out[5] = clamp(In[1], int3(In[0], 5, 0), int3(9, 1, In[0]));  // expect Out: 2 1 0
}
