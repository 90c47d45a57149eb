// One clockwise triangle that covers the target, with (0, 0) at the top left and (1, 1) at the bottom right.
[shader("vertex")]
void fullscreen(uint id : SV_VertexID, out float4 position : SV_Position, out float2 uv : TEXCOORD0) {
  uv = float2(id == 1 ? 2 : 0, id == 2 ? 2 : 0);
  position = float4(uv.x * 2 - 1, 1 - uv.y * 2, 0, 1);
}
