float4 main(float2 uv : TEXCOORD, float3 color : COLOR) : SV_Target {
  return float4(color * uv.x, 1);
}
