// targets: wgsl
// buffer $Draw.draw-parameters: u32 0 0 4 0 0
// draw: 4x4 samples=4
// texture SV_Target0: rgba16float 4x4
#define BENT centroid
#define EVEN centroid
#define HEIGHT 0.25
#include "varyings.hlsli"

// The triangle covers three samples of this pixel, and the centroid is sample 0.
[shader("pixel")]
float4 pixel_main(Varyings input) : SV_Target {
  if (any(uint2(input.position.xy) != uint2(1, 0))) return 0;
  return float4(input.even, EvaluateAttributeSnapped(input.even, int2(0, 4))) / 0.75;
  // expect SV_Target: f16 ~0.004 4*0, 1.375 0.125 1.5 0.75
}
