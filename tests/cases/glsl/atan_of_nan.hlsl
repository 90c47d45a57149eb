// targets: glsl
StructuredBuffer<float2> In;  // buffer In: f32 nan 1
RWStructuredBuffer<float2> Out;

[numthreads(1, 1, 1)]
void main() {
  Out[0] = atan(In[0]);  // expect Out: f32 ~0.001 nan 0.7854
}
