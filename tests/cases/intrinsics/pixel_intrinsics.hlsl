#include "fullscreen.hlsli"
// draw: 2x2
// expect SV_Target: f32 ~0.001 0.5 0.5 0.125 0, 0 0 0 0, 0.5 0.5 0.125 0, 0 0 0 0

[shader("pixel")]
float4 main(float4 position : SV_Position, float2 uv : TEXCOORD0) : SV_Target {
  float4 result = float4(ddx(uv.x), fwidth(uv.y), EvaluateAttributeSnapped(uv, int2(-4, 0)).x, IsHelperLane());
  clip(float2x1(1, 1 - position.x));
  return result;
}
