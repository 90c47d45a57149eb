// With x from 0 to 1 across the target, `bent` is x / (2 - x) and `even` is 4 * (x, y).
// BENT and EVEN are their qualifiers, and the triangle is HEIGHT times as high as the target.
struct Varyings {
  float4 position : SV_Position;
  BENT float bent : TEXCOORD0;
  EVEN noperspective float2 even : TEXCOORD1;
};

[shader("vertex")]
Varyings vertex_main(uint id : SV_VertexID) {
  float2 corner = float2(id == 1 ? 1 : 0, id == 2 ? HEIGHT : 0);
  float w = id == 1 ? 2 : 1;
  Varyings output = {float4(corner.x * 2 - 1, 1 - corner.y * 2, 0, 1) * w, corner.x, 4 * corner};
  return output;
}
