// flags: -T lib_6_3
// targets: wgsl
// wgsl contains: rounded_f32(rounded_f32(a * b) + 1.0)
export float scaled(float a, float b) {
  precise float result = a * b + 1;
  return result;
}
