// targets: msl
// flags: --msl-version 3.2
// msl contains: coherent(device) device float* Sums
// msl contains: access::read_write, memory_coherence_device>
// msl matches: mem_texture, memory_order_seq_cst, thread_scope_device\);\s*threadgroup_barrier
// msl contains: mem_threadgroup, memory_order_seq_cst, thread_scope_threadgroup);
// dispatch: 2 1 1
globallycoherent RWStructuredBuffer<float> Sums;  // buffer Sums: f32 1 0 0
globallycoherent RWTexture2D<uint> Totals;        // texture Totals: r32uint 3x1 u32 1 0 0

[numthreads(1, 1, 1)]
void main(uint3 group : SV_GroupID) {
  Totals[uint2(group.x + 1, 0)] = Totals[uint2(group.x, 0)] + 2;  // expect Totals: u32 1 3 5
  DeviceMemoryBarrierWithGroupSync();
  Sums[group.x + 1] = Sums[group.x] * 2;  // expect Sums: f32 1 2 4
  GroupMemoryBarrier();
}
