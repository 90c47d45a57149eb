// draw: 1x1
// vertex COLUMNS0: f32 1 2, 1 2, 1 2
// vertex COLUMNS1: f32 3 4, 3 4, 3 4
// vertex COLUMNS2: f32 5 6, 5 6, 5 6
// vertex ROWS0: f32 1 2, 1 2, 1 2
// vertex ROWS1: f32 3 4, 3 4, 3 4
// expect SV_Target: f32 3 6 2 3

struct Varyings {
  float4 position : SV_Position;
  nointerpolation float2x2 picked : PICKED;
};

[shader("vertex")]
Varyings VSMain(uint id : SV_VertexID, float2x3 columns : COLUMNS, row_major float2x2 rows : ROWS) {
  Varyings result = {id == 2 ? 3 : -1, id == 1 ? 3 : -1, 0, 1, columns._12, columns._23, rows._12, rows._21};
  return result;
}

[shader("pixel")]
float4 PSMain(Varyings input) : SV_Target {
  return (float4)input.picked;
}
