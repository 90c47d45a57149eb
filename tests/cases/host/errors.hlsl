// variant: -O2
// targets: wgsl
[[refract::raw("glsl", "gl_PointSize = $0;")]] void set_point_size(float size);
[[refract::host]] extern float time;

[shader("vertex")]
float4 main() : SV_Position {
  set_point_size(4);  // error: 'set_point_size' has no spelling for wgsl [no-spelling]
  time = 1;           // error: [host-variable-written]
  return 0;
}
