// flags: -T cs_6_6 --waves single
// wgsl lacks: subgroup
StructuredBuffer<int> In;  // buffer In: i32 5 6
RWStructuredBuffer<int4> Out;

[numthreads(2, 1, 1)]
void main(uint i : SV_GroupIndex) {
  int value = In[i];
  Out[i] = int4(WaveActiveSum(value), WavePrefixSum(value), WavePrefixProduct(value), WaveActiveBallot(value == 6).x);
  // expect Out: i32 5 0 1 0, 6 0 1 1
  Out[2 + i] = int4(WaveGetLaneCount(), WaveGetLaneIndex(), WaveIsFirstLane(), WaveMatch(value).x);
  // expect Out: 1 0 1 1, 1 0 1 1
}
