// flags: -T vs_6_0
// glsl contains: invariant gl_Position;
// glsl-450 contains: precise vec4
// glsl-es300 lacks: precise
void main(float4 a : A, float4 b : B, precise out float4 position : SV_Position) {
  precise float4 sum = a * b + a;
  position = sum;
}
