// A discarded pixel still serves its neighbours' derivatives.
#include "fullscreen.hlsli"
// draw: 2x2
// glsl matches: dFdx[^]*discard;

[shader("pixel")]
float4 main(float4 position : SV_Position) : SV_Target {
  if (position.x < 1) discard;
  float square = position.x * position.x;
  return ddx(square);  // expect SV_Target: f32 ~0.001 4*0 4*2 4*0 4*2
}
