// draw: 1x1
// expect SV_Target: f32 ~0.001 4 1 0 1
struct Varyings {
  float4 position : SV_Position;
  bool2 flags : FLAGS;
};

[shader("vertex")]
Varyings vertex_main(uint id : SV_VertexID) {
  Varyings output;
  output.position = 4 * float4(id == 1 ? 3 : -1, id == 2 ? -3 : 1, 0, 1);
  output.flags = bool2(true, false);
  return output;
}

float depth_of(Varyings input) { return input.position.w; }

[shader("pixel")]
float4 pixel_main(Varyings input, bool is_front : SV_IsFrontFace) : SV_Target {
  return float4(depth_of(input), input.flags, is_front);
}
