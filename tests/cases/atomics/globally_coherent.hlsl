// Other groups see only atomics, so WGSL keeps this data in them.
// targets: wgsl
globallycoherent RWStructuredBuffer<float2> Sums;  // buffer Sums: f32 1 2 3 4
globallycoherent RWTexture2D<float> Mip;           // buffer Mip: f32 5 6
// buffer Mip.texture-size: u32 2 1 1 2
// wgsl contains: atomicLoad(&Sums
// wgsl contains: atomicStore(&Mip

[numthreads(1, 1, 1)]
void main() {
  Sums[0] += Sums[1];                    // expect Sums: f32 4 6 3 4
  Mip[uint2(0, 0)] *= Mip[uint2(1, 0)];  // expect Mip: f32 30 6
}
