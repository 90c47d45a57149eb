// flags: -T ps_6_1
float3 unreached() { return WorldRayOrigin() + WorldRayDirection() * RayTCurrent(); }

float4 main(float4 color : COLOR) : SV_Target {
  return GetAttributeAtVertex(color, 1);  // error: read the vertices from a buffer
}
