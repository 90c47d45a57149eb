// An array is split where an element needs more than its one argument, or only some are reached.
// targets: msl
// msl lacks: array<device
// msl lacks: array<texture
// msl lacks: Sparse_0
RWStructuredBuffer<uint> Queues[2];
RWTexture2D<uint> Heat[2];
[[vk::image_format("rgba8")]] RWBuffer<float4> Colors[2];
RWStructuredBuffer<uint> Sparse[3];

[numthreads(2, 1, 1)]
void main(uint i : SV_GroupIndex) {
  Sparse[2][0] = Queues[i].IncrementCounter();
  InterlockedAdd(Heat[i][uint2(0, 0)], 1);
  Colors[i][0] = 1;
}
