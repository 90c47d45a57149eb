// wgsl contains: clamp(
// wgsl contains: smoothstep(0.0, 4.0,
StructuredBuffer<float> In;  // buffer In: f32 1 4 0
RWStructuredBuffer<float> Out;

[numthreads(1, 1, 1)]
void main() {
  float x = In[0];
  Out[0] = clamp(x, 3.0, 2.0);           // expect Out: f32 ~0.00001 2
  Out[1] = clamp(x, In[1], In[2]);       // expect Out: 0
  Out[2] = clamp(x, 2.0, 3.0);           // expect Out: 2
  Out[3] = clamp((int)x, 9, 5) * clamp((int)x, 0, 3);  // expect Out: 5
  Out[4] = smoothstep(0.0, 4.0, x);      // expect Out: 0.15625
  Out[5] = smoothstep(4.0, 0.0, x);      // expect Out: 0.84375
  Out[6] = smoothstep(In[1], In[2], x);  // expect Out: 0.84375
  if (x < 0) Out[6] = smoothstep(1.0, 1.0, x);
}
