// flags: -T ps_6_1
float3 unreached() { return WorldRayOrigin() + WorldRayDirection() * RayTCurrent(); }

float4 main(float4 color : COLOR) : SV_Target {
  return EvaluateAttributeCentroid(color);  // error: declare it 'centroid' or 'sample'
}
