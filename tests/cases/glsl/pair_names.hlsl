// Two pairs never share a name, even when each is in a stage of its own.
#include "fullscreen.hlsli"
// draw: 1x1
Texture2D<float> A_B;  // texture A_B: r8unorm 1x1 u8 51
Texture2D<float> A;    // texture A: r8unorm 1x1 u8 102
SamplerState C;        // sampler C: nearest
SamplerState B_C;      // sampler B_C: nearest
// glsl contains: A_B_C_with3;
// glsl contains: A_B_C;

[shader("pixel")]
float4 main() : SV_Target {
  return float4(A_B.Sample(C, 0.5), A.Sample(B_C, 0.5), 0, 0);  // expect SV_Target: f32 ~0.005 0.2 0.4 0 0
}
