cbuffer Look : register(b0) {
  float3 Tint;
  bool Inverts;
};
Texture2D Image : register(t0);
SamplerState Linear : register(s0);

[shader("pixel")]
float4 main(float2 uv : TEXCOORD0) : SV_Target {
  float4 color = Image.Sample(Linear, uv);
  color.rgb *= Tint;
  return Inverts ? 1 - color : color;
}
