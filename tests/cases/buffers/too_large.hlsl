struct Huge { double4 rows[1 << 25]; };
StructuredBuffer<Huge> In;  // error: [buffer-too-large]
RWStructuredBuffer<double4> Out;

[numthreads(1, 1, 1)]
void main() { Out[0] = In[0].rows[2]; }
