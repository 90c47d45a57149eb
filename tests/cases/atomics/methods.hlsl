struct Tally {
  float scale;
  uint hits;
  void count(uint amount) { InterlockedAdd(hits, amount); }
};
RWStructuredBuffer<Tally> Out;
groupshared Tally local;

[numthreads(4, 1, 1)]
void main(uint i : SV_GroupIndex) {
  if (i == 0) local = (Tally)0;
  GroupMemoryBarrierWithGroupSync();
  local.count(i);
  GroupMemoryBarrierWithGroupSync();
  Out[i].count(local.hits);  // expect Out: u32 0 6, 0 6
}
