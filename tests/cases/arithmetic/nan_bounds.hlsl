// A bound takes the place of a NaN.
StructuredBuffer<float> In;  // buffer In: f32 nan
RWStructuredBuffer<float> Out;

[numthreads(1, 1, 1)]
void main() {
  float nan = In[0];
  Out[0] = saturate(nan);     // expect Out: f32 0
  Out[1] = min(nan, 1);       // expect Out: 1
  Out[2] = min(2, nan);       // expect Out: 2
  Out[3] = max(3, nan);       // expect Out: 3
  Out[4] = clamp(nan, 4, 5);  // expect Out: 4
}
