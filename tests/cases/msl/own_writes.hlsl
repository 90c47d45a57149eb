// A thread reads what it wrote to a texture, and a matrix may be groupshared in any version.
// targets: msl
// variant: --msl-version 3.2
// variant: --minify
RWTexture2D<float> Image;  // texture Image: r32float 2x1 f32 1 2
globallycoherent RWStructuredBuffer<float> Out;
groupshared float2x2 Shared[2];

[numthreads(2, 1, 1)]
void main(uint i : SV_GroupIndex) {
  Image[uint2(i, 0)] += 10;
  DeviceMemoryBarrier();
  Shared[i] = Image[uint2(i, 0)];
  GroupMemoryBarrierWithGroupSync();
  Out[i] = Shared[1 - i]._m10;  // expect Out: f32 12 11
}
