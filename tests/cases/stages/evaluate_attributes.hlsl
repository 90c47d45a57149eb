// With x from 0 to 1 across the target, `bent` is x / (2 - x) and `even` is 4 * (x, y).
// except: glsl-es300 glsl-330
// buffer $Draw.draw-parameters: u32 0 0 4 0 0
struct Varyings {
  float4 position : SV_Position;
  float bent : BENT;
  noperspective float2 even : EVEN;
  float row[2] : ROW;
  nointerpolation float fixed : FIXED;
};

[shader("vertex")]
Varyings vertex_main(uint id : SV_VertexID) {
  float2 corner = float2(id == 1 ? 1 : 0, id == 2 ? 4 : 0);
  float w = id == 1 ? 2 : 1;
  Varyings output = {float4(corner.x * 2 - 1, 1 - corner.y * 2, 0, 1) * w, corner.x, 4 * corner, 7, corner.x, 5};
  return output;
}

float2 at_sample(float2 attribute, uint index) { return EvaluateAttributeAtSample(attribute, index); }

struct Targets {
  float4 snapped : SV_Target0;
  float4 samples : SV_Target1;
  float4 pattern : SV_Target2;
};

// draw: 4x4
[shader("pixel")]
Targets pixel_main(Varyings input) {
  Targets output = (Targets)0;
  uint2 pixel = input.position.xy;
  input.position *= 2;
  if (any(pixel != uint2(1, 0))) return output;
  // At x = 1/4: the rest of the quad has already left.
  output.snapped = float4(EvaluateAttributeSnapped(input.bent, int2(-8, 0)), EvaluateAttributeSnapped(input.even.yx, int2(4, 12)),
                          EvaluateAttributeSnapped(input.row[pixel.x], int2(8, 0)));
  // expect SV_Target0: f32 ~0.001 4*0, 0.14286 0.25 1.75 0.14286
  output.samples.xy = at_sample(input.even, pixel.x);
  input.even = EvaluateAttributeCentroid(input.even);
  output.samples.zw = input.even;
  // expect SV_Target1: f32 ~0.001 4*0, 1.875 0.375 1.375 0.125
  output.pattern = float4(GetRenderTargetSampleCount(), GetRenderTargetSamplePosition(2), EvaluateAttributeCentroid(input.fixed));
  // expect SV_Target2: f32 4*0, 4 -0.375 0.125 5
  return output;
}
