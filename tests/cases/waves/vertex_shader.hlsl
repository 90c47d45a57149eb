// One helper is a wave of one lane in the vertex shader, and a real wave in the pixel shader.
// targets: wgsl msl
// draw: 1x1
// expect SV_Target: f32 1 1 0 0
uint lanes() { return WaveGetLaneCount(); }

[shader("vertex")]
float4 corner(uint id : SV_VertexID, out uint count : COUNT) : SV_Position {
  count = lanes();
  return float4(id == 1 ? 3 : -1, id == 2 ? 3 : -1, 0, 1);
}

[shader("pixel")]
float4 shade(uint count : COUNT) : SV_Target { return float4(count, lanes() >= 4, 0, 0); }
