// targets: wgsl glsl msl
// reflection entryPoints.vertex_main.bindings.Corners.wgsl.buffer.type: "read-only-storage"
// draw: 1x1
// expect SV_Target: f32 1 1 1 1
RWStructuredBuffer<float2> Corners;  // buffer Corners: f32 -1 1, 3 1, -1 -3

[shader("vertex")]
float4 vertex_main(uint id : SV_VertexID) : SV_Position {
  return float4(Corners[id], 0, 1);
}

[shader("pixel")]
float4 pixel_main() : SV_Target {
  return 1;
}
