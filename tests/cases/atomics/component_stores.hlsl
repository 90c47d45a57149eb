// Threads that store different components of one vector or matrix do not race.
RWStructuredBuffer<uint4> Vectors;
RWStructuredBuffer<float2x2> Matrices;
groupshared uint4 gathered;
// wgsl contains: gathered: array<u32, 4>

[numthreads(4, 1, 1)]
void main(uint i : SV_GroupIndex) {
  Vectors[0][i] = i + 1;  // expect Vectors: u32 1 2 3 4
  gathered[i] = i + 5;
  if (i < 2) Matrices[0][i] = float2(i, i + 10);  // expect Matrices: f32 0 1 10 11
  GroupMemoryBarrierWithGroupSync();
  if (i == 0) Vectors[1] = gathered;  // expect Vectors: 5 6 7 8
}
