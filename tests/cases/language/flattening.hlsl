StructuredBuffer<float> In;  // buffer In: f32 1 2 3 4
RWStructuredBuffer<float> Out;

struct Inner {
  int whole;
  float2 pair;
};
struct Empty {};
struct Outer {
  Inner inner;
  Empty nothing;
  float rest[2];
};

[numthreads(1, 1, 1)]
void main() {
  float4 v = float4(In[0], In[1], In[2], In[3]);
  Outer outer = {v * 1.5, {9}};
  Out[0] = outer.inner.whole;   // expect Out: f32 1
  Out[1] = outer.inner.pair.y;  // expect Out: 4.5
  Out[2] = outer.rest[0];       // expect Out: 6
  float2 pairs[] = {outer, 7};
  Out[3] = pairs[2].x + pairs[2].y;  // expect Out: 16
  float2x2 m = (float2x2)outer;
  Out[4] = m._21;  // expect Out: 4.5
  Outer filled = (Outer)(In[1] + 0.5);
  Out[5] = filled.inner.whole + filled.rest[1];  // expect Out: 4.5
  Out[6] = ((float2x2)v)[1][0];                  // expect Out: 3
  Out[7] = sizeof(Outer);                        // expect Out: 20
}
