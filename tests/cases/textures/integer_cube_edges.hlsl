// Each texel holds its own index. The interpreter and Metal's stand-in do not gather across edges.
// targets: wgsl glsl-450
TextureCube<uint> Ids;  // texture Ids: r32uint 2x2x6 u32 0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 18 19 20 21 22 23
SamplerState Nearest;   // sampler Nearest: nearest
RWStructuredBuffer<uint4> Out;

[numthreads(1, 1, 1)]
void main() {
  // Across the right edge of +Z, and the top edge of -X.
  Out[0] = Ids.Gather(Nearest, float3(0.9, 0, 1));           // expect Out: u32 19 2 0 17
  Out[1] = Ids.Gather(Nearest, float3(-1, 0.9, 0));          // expect Out: 4 5 10 8
  Out[2] = Ids.SampleLevel(Nearest, float3(2, 1, -1), 0);    // expect Out: 4*1
}
