StructuredBuffer<float> In;  // buffer In: f32 1 nan inf
RWStructuredBuffer<uint> Out;
static float2 Bounds = float2(-1.#INF, 1.#INF);
static const float kSteps[] = {1, 1.#INF};

[numthreads(1, 1, 1)]
void main() {
  Bounds.x = max(Bounds.x, In[0]);
  Out[0] = asuint(Bounds.x);                            // expect Out: u32 0x3f800000
  Out[1] = asuint(Bounds.y);                            // expect Out: 0x7f800000
  Out[2] = asuint(kSteps[(uint)In[0]]);                 // expect Out: 0x7f800000
  Out[3] = asuint(In[0] * 3.402823466e38f);             // expect Out: 0x7f7fffff
  Out[4] = asuint(In[0] * asfloat(0x15ae43fd));         // expect Out: 0x15ae43fd
  Out[5] = isnan(In[1]) + 2 * isnan(In[2]);             // expect Out: 1
  Out[6] = isinf(In[1]) + 2 * isinf(-In[2]);            // expect Out: 2
  Out[7] = isnan(In[0] > 0 ? sqrt(-1.0f) : In[0]);      // expect Out: 1
  Out[8] = min((int)In[0], -2147483647 - 1);            // expect Out: 0x80000000
  Out[9] = -(uint)In[0];                                // expect Out: 0xffffffff
}
