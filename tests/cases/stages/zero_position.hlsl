// wgsl contains: @builtin(position) position: vec4f
[shader("vertex")]
float2 main(float2 uv : TEXCOORD) : TEXCOORD {
  return uv;
}
