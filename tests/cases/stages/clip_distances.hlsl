// targets: wgsl glsl msl
// wgsl contains: @builtin(clip_distances) clip_distances: array<f32, 3>
// reflection entryPoints.vertex_main.wgsl.requiredFeatures: ["clip-distances"]
// draw: 2x1
// expect SV_Target: f32 ~0.001 0 0 0 0, 0.5 2 3 1
struct Varyings {
  float4 position : SV_Position;
  float2 planes : SV_ClipDistance0;
  float far : SV_ClipDistance1;
};

[shader("vertex")]
Varyings vertex_main(uint id : SV_VertexID) {
  float4 position = float4(id == 1 ? 3 : -1, id == 2 ? -3 : 1, 0, 1);
  Varyings output = {position, position.x, 2, 3};
  return output;
}

[shader("pixel")]
float4 pixel_main(Varyings input) : SV_Target {
  return float4(input.planes, input.far, 1);
}
