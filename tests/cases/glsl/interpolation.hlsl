// Flat values come from the first vertex, and `noperspective` needs no extension.
// draw: 2x1 instances=2
// glsl lacks: #extension
// reflection entryPoints.main.glsl: {"needsFirstProvokingVertex": true}
struct Varyings {
  float4 position : SV_Position;
  float perspective : A;
  noperspective float screen : B;
  uint id : C;
  bool isFirst : D;
};

[shader("vertex")]
Varyings cover(uint id : SV_VertexID, uint instance : SV_InstanceID) {
  Varyings result;
  result.position = float4(id == 1 ? 3 : -1, id == 2 ? -3 : 1, 0, 1) * (id == 1 ? 3 : 1);
  result.perspective = result.screen = id == 1;
  result.id = id + 10 * instance;
  result.isFirst = id == 0;
  return result;
}

[shader("pixel")]
float4 main(Varyings input) : SV_Target {
  return float4(input.perspective, input.screen, input.id, input.isFirst);
  // expect SV_Target: f32 ~0.001 0.04545 0.125 10 1, 0.16667 0.375 10 1
}
