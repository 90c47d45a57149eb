// Metal wants every position in the grid to have one width.
// targets: msl
// dispatch: 2 1 1
RWStructuredBuffer<uint> Out;

[numthreads(2, 1, 1)]
void main(uint2 id : SV_DispatchThreadID, uint group : SV_GroupID, int3 local : SV_GroupThreadID) {
  Out[id.x] = group * 10 + local.x;  // expect Out: u32 0 1 10 11
}
