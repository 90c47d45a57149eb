// Each channel and each form of offset, on layers and cubes.
// except: glsl-es300 glsl-330
Texture2DArray<int4> Layers;  // texture Layers: rgba8sint 2x2x2 i8 16*0, 1 -1 11 21, 2 -2 12 22, 3 -3 13 23, 4 -4 14 24
TextureCube<float> Sky;       // texture Sky: r8unorm 2x2x6 u8 16*0, 51 102 153 204, 4*0
Texture2DArray<float> Depth;  // texture Depth: depth32float 2x2x2 f32 4*0, 0.2 0.4 0.6 0.8
TextureCube<float> Around;    // texture Around: depth32float 2x2x6 f32 16*0, 0.2 0.4 0.6 0.8, 4*0
SamplerState Wrap;            // sampler Wrap: nearest repeat
SamplerComparisonState Less;  // sampler Less: repeat compare=less
StructuredBuffer<int> In;     // buffer In: i32 1
RWStructuredBuffer<float4> Out;

[numthreads(1, 1, 1)]
void main() {
  float3 middle = float3(0.5, 0.5, In[0]);
  int2 right = int2(In[0], 0);
  uint status;
  Out[0] = Layers.GatherGreen(Wrap, middle);                       // expect Out: f32 ~0.001 -3 -4 -2 -1
  Out[1] = Layers.GatherBlue(Wrap, middle, right, status);         // expect Out: 14 13 11 12
  Out[2] = Layers.GatherAlpha(Wrap, middle, 0, right, right.yx, 1);  // expect Out: 23 23 24 24
  Out[3] = Sky.Gather(Wrap, float3(0, 0, 1));                      // expect Out: 0.6 0.8 0.4 0.2
  Out[4] = Sky.GatherAlpha(Wrap, float3(0, 0, 1), status);         // expect Out: 1 1 1 1
  Out[5] = Depth.GatherCmp(Less, middle, 0.5, right.yx);           // expect Out: 0 0 1 1
  Out[6] = Depth.GatherCmpRed(Less, middle, 0.7, right, 0, right.yx, 0);  // expect Out: 1 1 1 0
  Out[7] = Around.GatherCmp(Less, float3(0, 0, 1), 0.3);           // expect Out: 1 1 1 0
  Out[8] = Depth.GatherCmpBlue(Less, middle, -0.5) + CheckAccessFullyMapped(status);  // expect Out: 2 2 2 2
}
