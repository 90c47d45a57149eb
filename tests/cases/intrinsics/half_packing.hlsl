// `f32tof16` rounds toward zero, at run time as when folded.
StructuredBuffer<float4> In;  // buffer In: f32 1.0009 -1.0009 65535 -1e30, inf -inf 6.1e-5 1.1e-7, 5e-8 -0.0 6.103515625e-5 nan
RWStructuredBuffer<uint4> Out;

[numthreads(1, 1, 1)]
void main() {
  Out[0] = f32tof16(In[0]);  // expect Out: u32 0x3C00 0xBC00 0x7BFF 0xFBFF
  Out[1] = f32tof16(In[1]);  // expect Out: 0x7C00 0xFC00 0x03FF 1
  Out[2] = uint4(f32tof16(In[2].xyz), f32tof16(In[2].w));  // expect Out: 0 0x8000 0x0400 0x7E00
  Out[3] = f32tof16(float4(1.0009, -1e30, 6.1e-5, 5e-8));  // expect Out: 0x3C00 0xFBFF 0x03FF 0
}
