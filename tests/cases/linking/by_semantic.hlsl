// The pixel shader lists its inputs in another order, narrower, and with its own interpolation.
// variant: --minify
// draw: 2x1
struct Varyings {
  float4 position : SV_Position;
  float3 unused : NORMAL;
  float4 color : COLOR0;
  float id : TEXCOORD1;
  uint flags : TEXCOORD0;
};

[shader("vertex")]
Varyings vertex(uint id : SV_VertexID) {
  Varyings result = {id == 1 ? 3 : -1, id == 2 ? -3 : 1, 0, 1, 9, 9, 9, 1, 2, 3, 4, id + 5, 7};
  return result;
}

[shader("pixel")]
float4 pixel(int flags : TEXCOORD, nointerpolation float id : texcoord1, float2 color : COLOR) : SV_Target {
  return float4(color, id, flags);  // expect SV_Target: f32 ~0.0001 1 2 5 7, 1 2 5 7
}
