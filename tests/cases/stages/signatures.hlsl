// wgsl contains: fn vertex_main(corner: Corner) -> Varyings {
// wgsl contains: fn pixel_main(input: Varyings) -> @location(0) vec4f {
// draw: 2x1
// vertex POSITION0: f32 -1 1, 3 1, -1 -3
// vertex INDEX0: u32 7 8 9
// expect SV_Target: f32 0.5 7 1 0, 1.5 7 1 0
struct Corner {
  float2 position : POSITION;
  uint index : INDEX;
};

struct Varyings {
  float4 position : SV_Position;
  uint index : INDEX;
};

[shader("vertex")]
Varyings vertex_main(Corner corner) {
  Varyings output;
  output.position = float4(corner.position, 0, 1);
  output.index = corner.index;
  return output;
}

[shader("pixel")]
float4 pixel_main(Varyings input) : SV_Target {
  if (input.index != 7) return 0;
  return float4(input.position.x, input.index, 1, 0);
}
