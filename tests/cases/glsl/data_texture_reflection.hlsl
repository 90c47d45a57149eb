// targets: glsl-es300 glsl-330
// flags: -T vs_6_0
StructuredBuffer<float4> Points;
// reflection entryPoints.main.bindings.Points.glsl: {"kind": "data-texture", "name": "Points", "internalFormat": "R32UI"}
// reflection entryPoints.main.glsl.uniforms.Points_byte_length: {"type": "uint", "role": "byte-length", "resource": {"name": "Points"}}

float4 main() : SV_Position {
  uint count, stride;
  Points.GetDimensions(count, stride);
  return Points[count - 1];
}
