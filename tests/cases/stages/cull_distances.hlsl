// The first triangle has one vertex inside and is drawn whole. The second has none.
// draw: 2x1 instances=2
// expect SV_Target: f32 1 1 1 1, 1 1 1 1
[shader("vertex")]
void vertex_main(uint id : SV_VertexID, uint instance : SV_InstanceID, out float4 position : SV_Position,
                 out float shade : SHADE, out float distance : SV_CullDistance) {
  position = float4(id == 1 ? 3 : -1, id == 2 ? -3 : 1, 0, 1);
  shade = instance + 1;
  distance = instance == 0 && id == 2 ? 0.01 : -5;
}

[shader("pixel")]
float4 pixel_main(float4 position : SV_Position, nointerpolation float shade : SHADE) : SV_Target {
  return shade;
}
