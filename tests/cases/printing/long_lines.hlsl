// wgsl matches: \+\n {6}\w
// wgsl matches: max\(\n {6}\w
StructuredBuffer<float> In;  // buffer In: f32 2
RWStructuredBuffer<float> Out;

[numthreads(1, 1, 1)]
void main() {
  float first_long_coefficient = In[0], second_long_coefficient = In[0] + 1, third_long_coefficient = In[0] + 2;
  float sum = first_long_coefficient * second_long_coefficient + third_long_coefficient * first_long_coefficient +
              second_long_coefficient * third_long_coefficient;
  float most = max(first_long_coefficient * second_long_coefficient, second_long_coefficient * third_long_coefficient);
  Out[0] = sum + most;  // expect Out: f32 38
}
