// targets: glsl
// glsl lacks: float[100](
// glsl contains: History Kept;
struct History {
  int count;
  float values[10][10];
};
static History Kept;
StructuredBuffer<uint> In;  // buffer In: u32 9 3
RWStructuredBuffer<float> Out;

[numthreads(1, 1, 1)]
void main() {
  float fresh[100] = (float[100])0;
  fresh[In[0]] += 2;
  Kept.values[In[0]][In[1]] += 5;
  Out[0] = fresh[9] + fresh[In[1]];
  Out[1] = Kept.values[9][3] + Kept.values[In[1]][9] + Kept.count;  // expect Out: f32 2 5
}
