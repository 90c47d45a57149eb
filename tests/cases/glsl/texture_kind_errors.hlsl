// targets: glsl
// flags: -T ps_6_0
Texture2DMS<float4> Samples;
TextureCubeArray Probes;
SamplerState Smooth;
// glsl-es310 contains: #extension GL_EXT_texture_cube_map_array : require

float4 main() : SV_Target {
  return Samples.Load(0, 1) +         // error(glsl-es300): has no multisampled textures; the lowest target that does is glsl-es310
         Probes.Sample(Smooth, 1.0);  // error(glsl-es300): has no cube texture arrays
}
