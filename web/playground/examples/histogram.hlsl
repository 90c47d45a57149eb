// WGSL has atomics only on atomic<T>, and no pointers to storage as parameters. Step through the passes.
Texture2D<float3> Image;
RWStructuredBuffer<uint> Bins;

groupshared uint local_bins[64];

void add(RWStructuredBuffer<uint> bins, uint index, uint count) {
  if (count > 0) InterlockedAdd(bins[index], count);
}

[shader("compute")]
[numthreads(8, 8, 1)]
void histogram(uint2 pixel : SV_DispatchThreadID, uint index : SV_GroupIndex) {
  local_bins[index] = 0;
  GroupMemoryBarrierWithGroupSync();

  float luminance = dot(Image[pixel], float3(0.2126, 0.7152, 0.0722));
  InterlockedAdd(local_bins[uint(saturate(luminance) * 63)], 1);
  GroupMemoryBarrierWithGroupSync();

  add(Bins, index, local_bins[index]);
}
