// The stand-in's `isnan` is always false, as fast math allows.
// targets: msl
// variant: --msl-version 3.2
StructuredBuffer<float> In;  // buffer In: f32 nan inf 2
RWStructuredBuffer<float> Out;

[numthreads(1, 1, 1)]
void main() {
  float x = In[0];
  Out[0] = isnan(x);      // expect Out: f32 1
  Out[1] = isinf(In[1]);  // expect Out: 1
  Out[2] = x != x;        // expect Out: 1
  // msl lacks: x != x
  Out[3] = reflect(float2(1, -1), float2(0, In[2])).y;  // expect Out: 7
  precise float root = sqrt(In[2] * In[2] + 5);
  Out[4] = root;  // expect Out: 3
  // msl contains: precise::sqrt
  // msl matches: rounded_f32|#pragma METAL fp math_mode\(safe\)
}
