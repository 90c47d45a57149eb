// wgsl contains: u32(saturate(
StructuredBuffer<float> In;  // buffer In: f32 -2.75 2147483648 -1e20 1e20 nan 0.5
RWStructuredBuffer<int> Signed;     // expect Signed: i32 -2 2147483647 -2147483648 2147483647 0 0
RWStructuredBuffer<uint> Unsigned;  // expect Unsigned: u32 0 2147483648 0 4294967295 0 0

[numthreads(1, 1, 1)]
void main() {
  for (uint i = 0; i < 6; i++) {
    Signed[i] = (int)In[i];
    Unsigned[i] = (uint)In[i];
  }
  Unsigned[6] = (uint)(saturate(In[5]) * 255);  // expect Unsigned: 127
}
