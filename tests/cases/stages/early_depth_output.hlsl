// A test that has already run ignores the shader's depth.
// targets: wgsl
#include "fullscreen.hlsli"
// draw: 1x1
// expect SV_Target: f32 1 1 1 1
// expect SV_Depth: f32 0
[shader("pixel")] [earlydepthstencil]
float4 main(out float depth : SV_Depth) : SV_Target {
  depth = 0.5;
  return 1;
}
