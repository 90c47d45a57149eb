// override Steps: 0
[[vk::constant_id(0)]] const int Steps = 2;
StructuredBuffer<int> In;  // buffer In: i32 6
RWStructuredBuffer<float> Out;

[numthreads(1, 1, 1)]
void main() {
  float weights[2] = {In[0], 1};
  weights[In[0] & 1] += 1;
  float total = weights[0];
  int last = Steps - 1;
  if (Steps > 0) total = In[0] / Steps + 1.0 / Steps + weights[last] + log2(Steps) + (In[0] << last);
  Out[0] = total;  // expect Out: f32 7
}
