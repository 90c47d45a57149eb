#include "fullscreen.hlsli"
// flags: -fvk-invert-y
// targets: wgsl glsl msl
// draw: 1x2
// expect SV_Target: f32 ~0.001 0.75 0 0 0, 0.25 0 0 0

[shader("pixel")]
float4 main(float4 position : SV_Position, float2 uv : TEXCOORD0) : SV_Target {
  return float4(uv.y, 0, 0, 0);
}
