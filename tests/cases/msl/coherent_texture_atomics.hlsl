// targets: msl
// flags: --msl-version 3.1
// msl contains: Totals.atomic_load(
// msl contains: Totals.atomic_store(
// dispatch: 3 1 1
globallycoherent RWTexture2D<uint> Totals;  // texture Totals: r32uint 3x1 u32 1 0 0

[numthreads(1, 1, 1)]
void main(uint3 group : SV_GroupID) {
  Totals[uint2(group.x + 1, 0)] = Totals[uint2(group.x, 0)] + 2;  // expect Totals: u32 1 3 5
}
