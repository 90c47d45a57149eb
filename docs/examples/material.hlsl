float noise(float2 p);

float4 main(float2 uv : TEXCOORD) : SV_Target {
  return noise(uv);
}
