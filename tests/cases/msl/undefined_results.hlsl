// Metal leaves `mix` undefined outside 0 to 1, and a vote's bits past the last lane.
// targets: msl
// msl contains: mix(2.0f, 4.0f, saturate(
StructuredBuffer<float> In;  // buffer In: f32 -1 2
RWStructuredBuffer<uint4> Out;

[numthreads(2, 1, 1)]
void main(uint i : SV_GroupIndex) {
  Out[i] = uint4(WaveActiveBallot(i == 1).xy, lerp(2.0, 4.0, In[i]), lerp(2.0, 4.0, saturate(In[i])));
  // expect Out: u32 2 0 0 2, 2 0 6 4
}
