// 1D arrays, with levels, comparisons and stores.
// except: glsl-es300 glsl-330
Texture1DArray<float> Ramps;   // texture Ramps: r8unorm 2x1x2 mips=2 u8 0 0, 51 153, 0, 255
Texture1DArray<float> Depths;  // texture Depths: depth32float 2x1x2 mips=2 f32 0 0, 0.25 0.75, 0, 1
RWTexture1DArray<uint> Marks;  // texture Marks: r32uint 2x1x2 u32 1 2 3 4
SamplerState Linear;           // sampler Linear: linear
SamplerComparisonState Less;   // sampler Less: linear compare=less
StructuredBuffer<int> In;      // buffer In: i32 1
RWStructuredBuffer<float4> Out;

[numthreads(1, 1, 1)]
void main() {
  int one = In[0];
  Out[0] = float4(Ramps.SampleLevel(Linear, float2(0.5, 1), 0), Ramps.SampleLevel(Linear, float2(0.25, 1), 0, one),
                  Ramps.SampleGrad(Linear, float2(0.5, 1), 1, 0), Ramps.mips[one][uint2(0, 1)]);
  // expect Out: f32 ~0.01 0.4 0.6 1 1
  Out[1] = float4(Ramps.Load(int3(0, one, 0), one), Ramps[uint2(2, one)],
                  Depths.SampleCmpLevelZero(Less, float2(0.5, 1), 0.5), Depths.SampleCmpLevel(Less, float2(0.25, 1), 0.5, one));
  // expect Out: 0.6 0 0.5 1
  uint4 size;
  Ramps.GetDimensions(one, size.x, size.y, size.z);
  size.w = Marks.Load(int2(0, one));
  Out[2] = size;  // expect Out: 1 2 2 3
  Marks[uint2(one, one)] += 5;
  Marks[uint2(0, 2 * one)] = 7;  // expect Marks: u32 1 2 3 9
}
