struct Complex {
  float real, imaginary;
};
float abs(Complex z) { return length(float2(z.real, z.imaginary)); }
float tex2D(float u) { return u + 1; }

RWStructuredBuffer<float> Out;  // buffer Out: f32 -3 4

[numthreads(1, 1, 1)]
void main() {
  Complex z = {Out[0], Out[1]};
  Out[0] = abs(z);               // expect Out: f32 ~0.001 5
  Out[1] = tex2D(abs(z.real));   // expect Out: 4
}
