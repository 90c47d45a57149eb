// wgsl contains: / 7u
StructuredBuffer<uint> In;  // buffer In: u32 23 0 4
RWStructuredBuffer<uint> Out;
static const uint kSlices = 0;

[numthreads(1, 1, 1)]
void main() {
  uint n = In[0];
  Out[0] = n / In[1];  // expect Out: u32 0xffffffff
  Out[1] = n % In[1];  // expect Out: 0xffffffff
  uint2 both = n / uint2(In[1], In[2]);
  Out[2] = both.x;       // expect Out: 0xffffffff
  Out[3] = both.y;       // expect Out: 5
  Out[4] = n / 7;        // expect Out: 3
  Out[5] = n / kSlices;  // expect Out: 0xffffffff

  // Division by a constant zero must compile where it never runs.
  int none = 0;
  int2 signs = int2(n, n);
  if (In[1] != 0) signs = signs / none + signs % int2(0, 1) + (int)n / 0;
  Out[6] = signs.x;  // expect Out: 23
}
