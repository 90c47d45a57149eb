cbuffer Frame : register(b0) {
  float Time;
};

[shader("vertex")]
float4 Cover(uint id : SV_VertexID) : SV_Position {
  return float4(id == 1 ? 3 : -1, id == 2 ? 3 : -1, 0, 1);
}

[shader("pixel")]
float4 Pulse() : SV_Target {
  return float4(1, 0.5 + 0.5 * sin(Time), 0, 1);
}
