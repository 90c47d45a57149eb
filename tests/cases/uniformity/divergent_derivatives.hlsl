#include "fullscreen.hlsli"
// wgsl contains: diagnostic(off, derivative_uniformity);
// draw: 2x2
// texture Map: rgba8unorm 1x1 u8 255 0 0 255
// sampler Nearest: nearest
// expect SV_Target: f32 ~0.001 1 0 0 1, 0.5 0 0 0, 1 0 0 1, 0.5 0 0 0
Texture2D Map;
SamplerState Nearest;

[shader("pixel")]
float4 main(float4 position : SV_Position, float2 uv : TEXCOORD0) : SV_Target {
  float slope = ddx(uv.x);
  if (uv.x < 0.5) return Map.Sample(Nearest, uv);
  return float4(slope, 0, 0, 0);
}
