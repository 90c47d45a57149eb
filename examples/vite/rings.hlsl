// Edit this while `npm run dev` runs: the picture follows, and errors appear over it.
[shader("vertex")]
float4 cover(uint id : SV_VertexID) : SV_Position {
  return float4(id == 1 ? 3 : -1, id == 2 ? 3 : -1, 0, 1);
}

[shader("pixel")]
float4 rings(float4 position : SV_Position) : SV_Target {
  float radius = distance(position.xy, float2(320, 180));
  return float4(0.5 + 0.5 * cos(radius / 12 + float3(0, 2, 4)), 1);
}
