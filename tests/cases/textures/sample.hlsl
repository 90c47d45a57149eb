Texture2D<float> Map;          // texture Map: r8unorm 2x2 mips=2 u8 0 51 102 153, 255
Texture2DArray<float> Layers;  // texture Layers: r8unorm 1x1x3 u8 0 51 102
Texture1D<float> Ramp;         // texture Ramp: r8unorm 2x1 mips=2 u8 0 102, 255
SamplerState Linear;           // sampler Linear: linear repeat
StructuredBuffer<float> In;    // buffer In: f32 1 0.6 1.5 9
RWStructuredBuffer<float4> Out;

[numthreads(1, 1, 1)]
void main() {
  float2 corner = 0.25;
  int one = In[0];
  Out[0] = float4(Map.SampleLevel(Linear, 0.5, 0), Map.SampleLevel(Linear, 0.5, 1),
                  Map.SampleGrad(Linear, corner, float2(1, 0), float2(0, 1)),
                  Map.SampleGrad(Linear, corner, 0.01, 0.01, 0, In[0]));
  // expect Out: f32 ~0.01 0.3 1 1 1

  // Offsets that are constant, variable, and that wrap.
  Out[1] = float4(Map.SampleLevel(Linear, corner, 0, int2(1, 0)), Map.SampleLevel(Linear, corner, 0, int2(0, one)),
                  Map.SampleLevel(Linear, corner, 0, -one), Map.SampleGrad(Linear, corner, 0, 0, one));
  // expect Out: 0.2 0.4 0.6 0.6

  // A layer rounds to nearest even, and clamps.
  Out[2] = float4(Layers.SampleLevel(Linear, float3(0, 0, In[1]), 0), Layers.SampleLevel(Linear, float3(0, 0, In[2]), 0),
                  Layers.SampleLevel(Linear, float3(0, 0, In[3]), 0), Layers.SampleLevel(Linear, float3(0, 0, -In[3]), 0));
  // expect Out: 0.2 0.4 0.4 0

  Out[3] = float4(Ramp.SampleLevel(Linear, 0.5, 0), Ramp.SampleLevel(Linear, 0.5, 1),
                  Ramp.SampleLevel(Linear, 0.25, 0, 1), Ramp.Load(int2(0, one)));
  // expect Out: 0.2 1 0.4 1
}
