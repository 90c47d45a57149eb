// except: glsl-es300 glsl-330
// buffer $Draw.draw-parameters: u32 0 0 1 0 0
#define BENT centroid
#define EVEN sample
#define HEIGHT 4
#include "varyings.hlsli"

// draw: 4x4
[shader("pixel")]
float4 pixel_main(Varyings input) : SV_Target {
  if (any(uint2(input.position.xy) != uint2(1, 0))) return 0;
  return float4(EvaluateAttributeCentroid(input.bent), EvaluateAttributeSnapped(input.bent, int2(-8, 0)),
                EvaluateAttributeSnapped(input.even, int2(4, 12)));
  // expect SV_Target: f32 ~0.001 4*0, 0.23077 0.14286 1.75 0.25
}
