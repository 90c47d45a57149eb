// flags: -T ps_6_0
// note@any: declare a texture and a SamplerState, and call Sample
sampler2D Albedo;

float4 main(float2 uv : TEXCOORD) : SV_Target {
  return tex2D(Albedo, uv);  // error: 'sampler2D' [unsupported]
}
