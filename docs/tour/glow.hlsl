#define FALLOFF 2

cbuffer Light : register(b0) {
  float3 color;
  bool is_on;
};

[shader("pixel")]
float4 Glow(float2 offset : TEXCOORD0) : SV_Target {
  float3 sum = 0;
  if (is_on) sum.rg += color.rg / pow(length(offset), FALLOFF);
  return float4(sum, 1);
}
