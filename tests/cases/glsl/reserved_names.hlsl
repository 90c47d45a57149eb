#include "fullscreen.hlsli"
// draw: 1x1
struct vec4 {
  float input;
  float a__b;
};
cbuffer texture { float gl_Position; float GL_ES; };  // buffer texture: f32 1 2
static float refract_to_texture = 3;
float mix(vec4 flat) { return flat.input + flat.a__b; }

[shader("pixel")]
float4 main(float4 v_TEXCOORD0 : SV_Position, float2 webgl_uv : TEXCOORD0) : SV_Target {
  vec4 output = {gl_Position, GL_ES};
  refract_to_texture += v_TEXCOORD0.y;
  return float4(lerp(0, mix(output), webgl_uv.x), refract_to_texture, 0, 0);  // expect SV_Target: f32 ~0.001 1.5 3.5 0 0
}
