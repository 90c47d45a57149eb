// In WGSL, and before Metal 3.2, one threadgroup sees another's writes only through atomics.
// targets: wgsl msl
// wgsl contains: Sums: array<atomic<u32>>
// variant: -O2
// msl matches: device atomic_uint\* Sums
// msl matches: device atomic_uint\* Raw
// msl matches: device atomic_uint\* Halves
// msl contains: atomic_int count;
// msl contains: device uint* Written
// msl lacks: coherent
// flags: -enable-16bit-types
// dispatch: 3 1 1
struct Node {
  float3 center;
  int count;
  float2x2 turn;
  bool is_leaf;
};
globallycoherent RWStructuredBuffer<float> Sums;       // buffer Sums: f32 1 0 0 0
globallycoherent RWStructuredBuffer<Node> Nodes;       // buffer Nodes: f32 1 2 3 i32 -4 f32 5 6 7 8 u32 1 27*0
globallycoherent RWByteAddressBuffer Raw;              // buffer Raw: u32 5 0 0 0
globallycoherent RWStructuredBuffer<half3> Halves;     // buffer Halves: f16 1 2 3 9*0
globallycoherent RWStructuredBuffer<uint> Written;

[numthreads(1, 1, 1)]
void main(uint3 group : SV_GroupID) {
  uint i = group.x;
  Sums[i + 1] = Sums[i] * 2;  // expect Sums: f32 1 2 4 8
  Node node = Nodes[i];
  node.count--;
  Nodes[i + 1] = node;
  // expect Nodes: f32 1 2 3 i32 -4 f32 5 6 7 8 u32 1, f32 1 2 3 i32 -5 f32 5 6 7 8 u32 1
  // expect Nodes: f32 1 2 3 i32 -6 f32 5 6 7 8 u32 1, f32 1 2 3 i32 -7 f32 5 6 7 8 u32 1
  Raw.Store(4 * i + 4, Raw.Load(4 * i) + 1);  // expect Raw: u32 5 6 7 8
  Halves[i + 1] = Halves[i].yzx;              // expect Halves: f16 1 2 3 2 3 1 3 1 2 1 2 3
  Written[i] = i;                             // expect Written: u32 0 1 2
  DeviceMemoryBarrier();
}
