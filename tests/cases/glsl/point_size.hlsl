// targets: glsl
// draw: 4x1 vertices=1 topology=point-list

[shader("vertex")]
float4 place([[vk::builtin("PointSize")]] out float size : PSIZE) : SV_Position {
  size = 3;
  return float4(-0.25, 0, 0, 1);
}

[shader("pixel")]
float4 main() : SV_Target {
  return 1;  // expect SV_Target: f32 12*1 4*0
}
