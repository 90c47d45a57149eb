// A discarded pixel goes on as a helper: it takes part in quad operations, but not in wave operations.
// targets: wgsl msl
#include "fullscreen.hlsli"
// draw: 2x1
// expect SV_Target: f32 0 0 0 0, 1.5 0.5 1 0

[shader("pixel")]
float4 main(float4 position : SV_Position) : SV_Target {
  clip(position.x - 1);
  bool is_helper = IsHelperLane();
  return float4(WaveActiveMin(position.x), QuadReadAcrossX(position.x), QuadReadAcrossX(is_helper), is_helper);
}
