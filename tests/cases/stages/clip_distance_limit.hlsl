// Clip distances take the last locations, whether or not those before are all used.
// targets: wgsl
// flags: -T vs_6_0
// reflection entryPoints.main.wgsl.requiredLimits: {"maxInterStageShaderVariables": 17}
float4 main([[vk::location(15)]] out float last : LAST, out float plane : SV_ClipDistance) : SV_Position {
  last = plane = 1;
  return 0;
}
