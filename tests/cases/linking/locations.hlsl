// reflection entryPoints.main.inputs: [{"location": 1, "format": "float32x3"}, {"location": 0, "format": "uint32x2"}, {"isSystemValue": true}, {"location": 2, "format": "sint32"}]
[shader("vertex")]
float4 main(float3 unused : NORMAL, [[vk::location(0)]] uint2 cell : CELL, uint id : SV_VertexID, int layer : LAYER)
    : SV_Position {
  return float4(cell, layer, id);
}
