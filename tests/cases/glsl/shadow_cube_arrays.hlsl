// flags: -T ps_6_0
// targets: glsl-es310 glsl-330 glsl-450
TextureCubeArray<float> Lights;
SamplerComparisonState Less;
// reflection entryPoints.main.glsl.samplers: [{"name": "Lights_Less_base", "needsBaseLevelOnly": true}, {"name": "Lights_Less", "needsBaseLevelOnly": null}]

float main(float4 place : PLACE) : SV_Target {
  return Lights.SampleCmpLevelZero(Less, place, 0.5) * Lights.SampleCmp(Less, place, 0.5);
}
