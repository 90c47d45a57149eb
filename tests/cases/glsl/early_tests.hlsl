// targets: glsl-es300 glsl-es310
// flags: -T ps_6_0
// glsl contains: layout(early_fragment_tests) in;
[earlydepthstencil]
float4 main(float alpha : ALPHA) : SV_Target {
  clip(alpha);  // error(glsl-es300): has no discard after [earlydepthstencil]
  return 1;
}
