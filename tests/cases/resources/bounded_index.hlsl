// Only the elements within the index's range need buffers.
// targets: wgsl msl
StructuredBuffer<uint> In;  // buffer In: u32 7
// buffer Long[8]: i32 80
// buffer Long[9]: i32 90
StructuredBuffer<int> Long[5000];
RWStructuredBuffer<int> Out;

[numthreads(1, 1, 1)]
void main() { Out[0] = Long[8 + (In[0] & 1)][0]; }  // expect Out: i32 90
