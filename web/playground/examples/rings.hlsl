// The preview draws three vertices, and fills constants called Time and Resolution.
cbuffer Frame {
  float2 Resolution;
  float Time;
};

float3 palette(float t) {
  return 0.5 + 0.5 * cos(t + float3(0, 2, 4));
}

[shader("vertex")]
float4 cover(uint id : SV_VertexID) : SV_Position {
  return float4(id == 1 ? 3 : -1, id == 2 ? 3 : -1, 0, 1);
}

[shader("pixel")]
float4 rings(float4 position : SV_Position) : SV_Target {
  float2 p = (2 * position.xy - Resolution) / Resolution.y;
  float3 color = 0;
  for (int i = 0; i < 3; i++) {
    p = frac(p * 1.3) - 0.5;
    float wave = abs(sin(length(p) * 8 + Time));
    color += palette(i + Time) * 0.06 / (wave + 0.06);
  }
  return float4(saturate(color), 1);
}
