// With x from 0 to 1 across the target, `bent` is x / (2 - x) and `even` is 4 * (x, y).
// targets: wgsl
// buffer $Draw.draw-parameters: u32 0 0 4 0 0
// draw: 4x4 samples=4
// texture SV_Target0: rgba16float 4x4
struct Varyings {
  float4 position : SV_Position;
  sample float bent : BENT;
  sample noperspective float2 even : EVEN;
};

[shader("vertex")]
Varyings vertex_main(uint id : SV_VertexID) {
  float2 corner = float2(id == 1 ? 1 : 0, id == 2 ? 4 : 0);
  float w = id == 1 ? 2 : 1;
  Varyings output = {float4(corner.x * 2 - 1, 1 - corner.y * 2, 0, 1) * w, corner.x, 4 * corner};
  return output;
}

// Only sample 1 writes, four times over for the average.
[shader("pixel")]
float4 pixel_main(Varyings input, uint index : SV_SampleIndex) : SV_Target {
  if (any(uint2(input.position.xy) != uint2(1, 0)) || index != 1) return 0;
  return 4 * float4(input.even.x, EvaluateAttributeSnapped(input.bent, int2(-8, 0)), EvaluateAttributeAtSample(input.even, 2));
  // expect SV_Target: f16 ~0.002 4*0, 1.875 0.14286 1.125 0.625
}
