// targets: wgsl
// buffer $Draw.draw-parameters: u32 0 0 4 0 0
// draw: 4x4 samples=4
// texture SV_Target0: rgba16float 4x4
#define BENT sample
#define EVEN sample
#define HEIGHT 4
#include "varyings.hlsli"

// Only sample 1 writes, four times over for the average.
[shader("pixel")]
float4 pixel_main(Varyings input, uint index : SV_SampleIndex) : SV_Target {
  if (any(uint2(input.position.xy) != uint2(1, 0)) || index != 1) return 0;
  return 4 * float4(input.even.x, EvaluateAttributeSnapped(input.bent, int2(-8, 0)), EvaluateAttributeAtSample(input.even, 2));
  // expect SV_Target: f16 ~0.002 4*0, 1.875 0.14286 1.125 0.625
}
