float4 main(float4 position : POSITION, out float3 color : COLOR, out float2 uv : TEXCOORD) : SV_Position {
  color = position.xyz;
  uv = position.xy;
  return position;
}
