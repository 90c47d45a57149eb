// flags: --layered-array Maps
// wgsl lacks: switch
// reflection entryPoints.main.bindings.Maps: {"isLayered": true}
#include "fullscreen.hlsli"
// draw: 3x1
Texture2D<float> Maps[];  // texture Maps: r32float 1x1x3 f32 1 2 3
SamplerState Nearest;     // sampler Nearest: nearest

float fetch(Texture2D<float> map, float2 uv) { return map.Sample(Nearest, uv); }

[shader("pixel")]
float4 main(float4 position : SV_Position, float2 uv : TEXCOORD0) : SV_Target {
  uint x = uint(position.x);
  return float4(fetch(Maps[x], uv), Maps[2 - x].Load(0), fetch(Maps[1], uv), 0);
  // expect SV_Target: f32 1 3 2 0, 2 2 2 0, 3 1 2 0
}
