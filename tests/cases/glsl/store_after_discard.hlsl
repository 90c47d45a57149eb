// targets: glsl-es310 glsl-450
#include "fullscreen.hlsli"
// draw: 2x1
RWStructuredBuffer<uint> Seen;

[shader("pixel")]
float4 main(float4 position : SV_Position) : SV_Target {
  if (position.x < 1) discard;
  Seen[position.x] = 5;
  InterlockedAdd(Seen[2], 1);  // expect Seen: u32 0 5 1
  return ddx(position.x);
}
