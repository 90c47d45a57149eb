// wgsl contains: v = vec4f(v.rgb * 2.0, v.a);
StructuredBuffer<float4> In;  // buffer In: f32 1 2 3 4
RWStructuredBuffer<float4> Out;

[numthreads(1, 1, 1)]
void main() {
  float4 v = In[0];
  v.rgb *= 2;
  Out[0] = v;  // expect Out: f32 2 4 6 4
  v.zx = v.xz;
  Out[1] = v;  // expect Out: 6 4 2 4
  v.wzyx = In[0] + v;
  Out[2] = v;  // expect Out: 8 5 6 7
}
