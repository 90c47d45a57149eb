// WebGPU pairs a depth texture only with a sampler that does not filter, so this one gets a twin.
// targets: wgsl
// flags: -T ps_6_0
// wgsl contains: textureSample(Shadow, Any_nearest
// wgsl contains: textureSample(Albedo, Any,
Texture2D<float> Shadow;
Texture2D Albedo;
SamplerComparisonState Less;
SamplerState Any;

float4 main(float3 at : TEXCOORD) : SV_Target {
  return Albedo.Sample(Any, at.xy) * Shadow.Sample(Any, at.xy) * Shadow.SampleCmp(Less, at.xy, at.z);
}
