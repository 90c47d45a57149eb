// Each fence stands between one thread's write and another's read, in code that only some threads run.
// As a barrier it also orders threads of different waves.
// targets: wgsl
// variant: -O2
StructuredBuffer<uint> In;     // buffer In: u32 40
RWStructuredBuffer<uint> Out;  // expect Out: u32 496 7 32
groupshared uint Sums[64];

void add_from(uint lane, uint distance) {
  uint other[2] = {0, 0};
  other[lane & 1] = Sums[lane + distance];
  GroupMemoryBarrier();
  Sums[lane] += other[0] + other[1];
  GroupMemoryBarrier();
}

[numthreads(64, 1, 1)]
void main(uint lane : SV_GroupIndex) {
  if (lane >= In[0]) {
    Out[1] = 7;
    return;
  }
  uint twice = lane * 2;
  Sums[lane] = lane;
  GroupMemoryBarrier();
  if (lane < 16) {
    add_from(lane, 16);
    if (lane == 0) {
      for (uint i = 0; i < 16; i++) Out[0] += Sums[i];
    }
  } else if (lane == 16) {
    Out[2] = twice;
  }
}
