// WebGPU has neither texture atomics nor read-write rg32float, so these are buffers with a size beside them.
// targets: wgsl msl
RWTexture2D<uint> Counts;  // buffer Counts: u32 6*0
// buffer Counts.texture-size: u32 2 2 1 3
RWTexture2DArray<float2> Flow;  // buffer Flow: f32 1 2 3 4
// buffer Flow.texture-size: u32 1 1 2 1

[numthreads(3, 2, 2)]
void main(uint3 id : SV_GroupThreadID) {
  uint width, height;
  Counts.GetDimensions(width, height);
  InterlockedAdd(Counts[id.xy], width + id.y);  // expect Counts: u32 4 4 0 6 6 0
  Flow[id] = Flow[id].yx;                       // expect Flow: f32 2 1 4 3
}
