// except: glsl-es300 glsl-330
Texture2DMS<float, 4> Samples;  // texture Samples: r32float 2x1 samples=4 f32 1 2 3 4, 5 6 7 8
StructuredBuffer<int> In;       // buffer In: i32 1
RWStructuredBuffer<float4> Out;

[numthreads(1, 1, 1)]
void main() {
  int one = In[0];
  Out[0] = float4(Samples.Load(int2(one, 0), 2), Samples.Load(0, one, int2(1, 0)), Samples.sample[3 * one][uint2(0, 0)],
                  Samples[uint2(one, 0)]);
  // expect Out: f32 7 6 4 5
  Out[1] = float4(Samples.Load(0, 4 * one), Samples.Load(int2(0, one), 0), Samples.Load(0, -one), 0);
  // expect Out: 0 0 0 0
}
