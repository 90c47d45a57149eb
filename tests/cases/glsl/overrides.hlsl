#include "fullscreen.hlsli"
// draw: 1x1
[[vk::constant_id(0)]] const uint Count = 2;  // override Count: 5
[[vk::constant_id(1)]] const float Scale = 0.5;
[[vk::constant_id(2)]] const bool IsOn = false;  // override IsOn: 1
// reflection entryPoints.main.glsl.overrides.Count: {"macro": "REFRACT_OVERRIDE_Count"}

[shader("pixel")]
float4 main() : SV_Target {
  return float4(Count, Scale, IsOn, 0);  // expect SV_Target: f32 5 0.5 1 0
}
