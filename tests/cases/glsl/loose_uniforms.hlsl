// The host uploads a matrix as it would to a block: by columns, unless it is `row_major`.
// targets: glsl
// flags: --loose-uniforms
#include "fullscreen.hlsli"
// draw: 2x1
cbuffer Material {
  float2x2 ByColumns;            // buffer Material: f32 1 2 3 4
  row_major float2x3 ByRows[2];  // buffer Material: 6*0 1 2 3 4 5 6
  bool IsOn;                     // buffer Material: i32 1
  float Unused;
};
// glsl contains: uniform mat2 ByColumns;
// glsl contains: ByColumns * vec2(
// glsl lacks: std140
// reflection entryPoints.main.bindings.Material.glsl: {"kind": "uniforms", "uniforms": [{"name": "ByColumns", "type": "mat2"}, {"name": "ByRows", "length": 2}, {"name": "IsOn", "type": "bool"}]}

[shader("pixel")]
float4 main(float4 position : SV_Position) : SV_Target {
  uint i = position.x;
  return float4(mul(ByColumns, float2(1, 10)), ByColumns[i].y, IsOn ? ByRows[1][i].z : 0);
  // expect SV_Target: f32 31 42 3 3, 31 42 4 6
}
