StructuredBuffer<float> In;  // buffer In: f32 -2.5 0.5 3 12 100 0
RWStructuredBuffer<float> Out;

[numthreads(1, 1, 1)]
void main() {
  float negative = In[0], half_ = In[1], three = In[2], twelve = In[3], hundred = In[4], zero = In[5];
  uint n = 0;
  Out[n++] = abs(negative);                   // expect Out: f32 ~0.002 2.5
  Out[n++] = sign(negative) / 2;              // expect Out: 0
  Out[n++] = sign((uint)twelve);              // expect Out: 1
  Out[n++] = abs((uint)negative + 7u);        // expect Out: 7
  Out[n++] = round(negative);                 // expect Out: -2
  Out[n++] = frac(negative);                  // expect Out: 0.5
  Out[n++] = fmod(negative, 2);               // expect Out: -0.5
  Out[n++] = pow(negative, 2);                // expect Out: 6.25
  Out[n++] = pow(hundred, half_);             // expect Out: 10
  Out[n++] = log10(hundred);                  // expect Out: 2
  Out[n++] = rcp(half_);                      // expect Out: 2
  Out[n++] = ldexp(three, half_);             // expect Out: 4.24264
  Out[n++] = mad(three, twelve, half_);       // expect Out: 36.5
  Out[n++] = mad((int)three, 5, 1) / 3;       // expect Out: 5
  Out[n++] = sqrt((int)hundred);              // expect Out: 10
  Out[n++] = max(1, three) / 2;               // expect Out: 1.5
  Out[n++] = max(1, (int)three) / 2;          // expect Out: 1
  Out[n++] = clamp(three, twelve, half_);     // expect Out: 0.5
  Out[n++] = smoothstep(twelve, zero, three); // expect Out: 0.84375

  float whole;
  Out[n++] = modf(negative, whole);  // expect Out: -0.5
  Out[n++] = whole;                  // expect Out: -2
  int exponent;
  Out[n++] = frexp(-twelve, exponent);  // expect Out: -0.75
  Out[n++] = exponent;                  // expect Out: 4
  Out[n++] = frexp(zero, exponent);     // expect Out: 0
  Out[n++] = exponent;                  // expect Out: 0
  float2 angle = half_;
  sincos(angle.x, angle.x, angle.y);
  Out[n++] = angle.x;  // expect Out: 0.47943
  Out[n++] = angle.y;  // expect Out: 0.87758
}
