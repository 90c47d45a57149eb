// The target's own built-ins stand in for a host's prelude, so that the output can run.
// variant: -O2
// targets: wgsl glsl
// variant: --minify
// reflection entryPoints.main.bindings.Camera: {"owner": "host"}
#include "fullscreen.hlsli"
// draw: 1x1

[[refract::host]] cbuffer Camera { float zoom; };  // buffer Camera: f32 16 0 0 0

[[refract::host("wgsl", "inverseSqrt"), refract::host("glsl", "inversesqrt")]]
float host_root(float x);
[[refract::host("wgsl", "vec2f(3, 4)"), refract::host("glsl", "vec2(3, 4)")]]
extern float2 host_size;

[[refract::raw("wgsl", "$0 += $1;"), refract::raw("glsl", "$0 += $1;")]]
void add_to(inout float total, float amount);
[[refract::raw("wgsl", "$0 + $0"), refract::raw("glsl", "$0 + $0")]]
float twice(float x);

[shader("pixel")]
float4 main() : SV_Target {
  float total = 1;
  add_to(total, host_size.y);
  // A local must not hide what the host's text names.
  float vec2f = host_root(zoom);
  return float4(total, vec2f, twice(zoom + 1) * 2, host_size[uint(zoom) % 2]);
  // expect SV_Target: f32 ~0.001 5 0.25 68 3
}
