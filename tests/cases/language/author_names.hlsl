// targets: wgsl
cbuffer GPUState {  // wgsl contains: var<uniform> gpuState: GPUState;
  float4 tint;
};

[shader("pixel")]
float4 main(float4 color : COLOR, float2 uv : TEXCOORD) : SV_Target {
  color.rgb *= tint.w + uv.y;  // wgsl contains: color = vec4f(color.rgb * (gpuState.tint.w + uv.y), color.a);
  return color.bgra;           // wgsl contains: return color.bgra;
}
