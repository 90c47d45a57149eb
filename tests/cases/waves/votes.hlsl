// targets: wgsl msl
// flags: -T cs_6_7
StructuredBuffer<uint> In;  // buffer In: u32 5 6 5 12
RWStructuredBuffer<uint4> Out;

uint lane() { return WaveGetLaneIndex(); }

[numthreads(4, 1, 1)]
void main(uint i : SV_GroupIndex) {
  uint value = In[i];
  bool is_five = value == 5;
  Out[i] = uint4(WaveActiveBallot(is_five).x, WaveActiveCountBits(is_five), WavePrefixCountBits(is_five), lane());
  // expect Out: u32 5 2 0 0, 5 2 1 1, 5 2 1 2, 5 2 2 3
  Out[4 + i] = uint4(WaveActiveAllEqual(uint2(value, value & 16)), WaveIsFirstLane(), WaveReadLaneAt(is_five, i ^ 1));
  // expect Out: 0 1 1 0, 0 1 0 1, 0 1 0 0, 0 1 0 1
  uint4 peers = WaveMatch(value);
  Out[8 + i] = uint4(peers.x, WaveMultiPrefixSum(value, peers), WaveMultiPrefixCountBits(true, peers), WaveMultiPrefixBitAnd(value, 15) & 15);
  // expect Out: 5 0 0 15, 2 0 0 5, 5 5 1 4, 8 0 0 4
  Out[12 + i] = uint4(QuadReadLaneAt(value, 3 - i), QuadReadAcrossY(value), QuadAny(value == 12), QuadAll(is_five));
  // expect Out: 12 5 1 0, 5 12 1 0, 6 5 1 0, 5 6 1 0
}
