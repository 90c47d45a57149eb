// With x from 0 to 1 across the target, `bent` is x / (2 - x) and `even` is 4 * (x, y).
// except: glsl-es300 glsl-330
// buffer $Draw.draw-parameters: u32 0 0 1 0 0
struct Varyings {
  float4 position : SV_Position;
  centroid float bent : BENT;
  sample noperspective float2 even : EVEN;
};

[shader("vertex")]
Varyings vertex_main(uint id : SV_VertexID) {
  float2 corner = float2(id == 1 ? 1 : 0, id == 2 ? 4 : 0);
  float w = id == 1 ? 2 : 1;
  Varyings output = {float4(corner.x * 2 - 1, 1 - corner.y * 2, 0, 1) * w, corner.x, 4 * corner};
  return output;
}

// draw: 4x4
[shader("pixel")]
float4 pixel_main(Varyings input) : SV_Target {
  if (any(uint2(input.position.xy) != uint2(1, 0))) return 0;
  return float4(EvaluateAttributeCentroid(input.bent), EvaluateAttributeSnapped(input.bent, int2(-8, 0)),
                EvaluateAttributeSnapped(input.even, int2(4, 12)));
  // expect SV_Target: f32 ~0.001 4*0, 0.23077 0.14286 1.75 0.25
}
