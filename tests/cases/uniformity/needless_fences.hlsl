// Nothing reads while these fences run, so the barrier after them is enough.
// except: glsl-es300 glsl-330
RWStructuredBuffer<uint> Out;  // expect Out: u32 0 1 2 6 7
groupshared uint Squares[3];

[numthreads(2, 1, 1)]
void main(uint lane : SV_GroupIndex) {
  for (uint i = lane; i < 3; i += 2) {
    Squares[i] = i * i;
    Out[i] = i;
    AllMemoryBarrier();
  }
  GroupMemoryBarrierWithGroupSync();
  Out[3 + lane] = Squares[2] + Out[2 - lane] + 2 * lane;
}
// wgsl contains: storageBarrier
