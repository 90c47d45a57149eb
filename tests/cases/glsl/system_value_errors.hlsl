// targets: glsl
// flags: -T ps_6_4
float4 main(uint rate : SV_ShadingRate) : SV_Target {  // error(glsl): GLSL has no input for 'SV_SHADINGRATE' [not-in-glsl]
  return rate;
}
