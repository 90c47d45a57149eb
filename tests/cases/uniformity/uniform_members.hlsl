// Each variable holds the thread's id in one part, and a count for the whole group in another.
// except: glsl-es300 glsl-330
StructuredBuffer<uint> In;     // buffer In: u32 2
RWStructuredBuffer<uint> Out;  // expect Out: u32 12 13
groupshared uint Total;

struct Worker {
  uint lane;
  uint rounds;

  void work() {
    for (uint i = 0; i < rounds; i++) {
      GroupMemoryBarrierWithGroupSync();
      InterlockedAdd(Total, 1);
    }
  }
};

[numthreads(2, 1, 1)]
void main(uint lane : SV_GroupIndex) {
  Worker worker;
  worker.lane = lane;
  worker.rounds = In[0];
  if (worker.lane == 0) Total = 0;
  worker.work();

  uint2 pair = uint2(lane, In[0]);
  pair.x += 8;
  if (pair.y == 2) GroupMemoryBarrierWithGroupSync();
  Out[lane] = Total + pair.x;
}
