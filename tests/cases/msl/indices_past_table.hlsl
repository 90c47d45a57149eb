// Declarations that overfill a table are no error while what is used fits.
// targets: msl
StructuredBuffer<uint> Unused[30];
StructuredBuffer<uint> In[4];  // buffer In[3]: u32 7 8
RWStructuredBuffer<uint> Out;  // reflection entryPoints.main.bindings.Out.msl: {"buffer": 1}

[numthreads(1, 1, 1)]
void main() {
  Out[0] = In[3][1];  // expect Out: u32 8
}
