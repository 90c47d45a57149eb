// targets: wgsl
globallycoherent RWStructuredBuffer<uint> Sums;
RWStructuredBuffer<uint> Arrivals;

[numthreads(64, 1, 1)]
void main(uint leaf : SV_DispatchThreadID) {
  for (uint node = leaf + 64; node > 1; node /= 2) {
    DeviceMemoryBarrier();  // error: [divergent-fence]
    uint earlier;
    InterlockedAdd(Arrivals[node / 2], 1, earlier);
    if (earlier == 0) return;
    Sums[node / 2] = Sums[node] + Sums[node ^ 1];
  }
}
