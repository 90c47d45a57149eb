// flags: --bounds unchecked
// wgsl lacks: arrayLength
StructuredBuffer<float3> In;  // buffer In: f32 1 2 3 4 5 6
ByteAddressBuffer Raw;        // buffer Raw: f32 10 20 30 40 50 60
RWStructuredBuffer<float3> Out;

[numthreads(2, 1, 1)]
void main(uint i : SV_GroupIndex) {
  Out[i] = In[1 - i] + Raw.Load<float3>(i * 12);  // expect Out: f32 14 25 36 41 52 63
}
