// Window space, derivatives, facing and depth are Direct3D's, on a canvas and in a texture.
// variant: --gl-surface canvas
// variant: --gl-surface texture
// draw: 2x2
// texture SV_Depth: depth32float 2x2

[shader("vertex")]
float4 cover(uint id : SV_VertexID, out float row : ROW) : SV_Position {
  row = id == 2 ? 4 : 0;
  return float4(id == 1 ? 3 : -1, id == 2 ? -3 : 1, 0.25, 1) * 2;
}

[shader("pixel")]
float4 main(float4 position : SV_Position, float row : ROW, bool isFront : SV_IsFrontFace) : SV_Target {
  return float4(position.y + 10 * position.x, position.z + position.w, ddy(row) * row, isFront);
  // expect SV_Target: f32 ~0.001 5.5 2.25 0.5 1, 15.5 2.25 0.5 1, 6.5 2.25 1.5 1, 16.5 2.25 1.5 1
  // expect SV_Depth: f32 ~0.0001 4*0.25
}
