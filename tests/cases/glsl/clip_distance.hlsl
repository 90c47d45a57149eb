// targets: glsl
// draw: 4x1
// glsl-450 contains: gl_ClipDistance[2] =
// glsl-es300 lacks: #extension

[shader("vertex")]
float4 cover(uint id : SV_VertexID, out float2 sides : SV_ClipDistance0, out float none : SV_ClipDistance1) : SV_Position {
  float x = id == 1 ? 3 : -1;
  sides = float2(x + 0.5, 0.5 - x);
  none = 7;
  return float4(x, id == 2 ? -3 : 1, 0, 1);
}

[shader("pixel")]
float4 main(float2 sides : SV_ClipDistance0, float none : SV_ClipDistance1) : SV_Target {
  return float4(sides, none, 1);  // expect SV_Target: f32 ~0.001 4*0, 0.25 0.75 7 1, 0.75 0.25 7 1, 4*0
}
