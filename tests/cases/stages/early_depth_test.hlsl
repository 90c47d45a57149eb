// targets: wgsl
[shader("pixel")] [earlydepthstencil]
float4 discards(float alpha : ALPHA) : SV_Target {
  clip(alpha);  // error: would drop samples before its pixel's depth is tested [late-depth-test]
  return 1;
}

[shader("pixel")] [earlydepthstencil]
void masks(out uint mask : SV_Coverage) { mask = 1; }  // error: [late-depth-test]
