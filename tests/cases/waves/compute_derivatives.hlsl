// targets: wgsl msl
// flags: -T cs_6_6
Texture2D<float> Map;  // texture Map: r8unorm 4x4 mips=3 u8 16*0 4*51 102
SamplerState Linear;   // sampler Linear: linear
RWStructuredBuffer<float4> Out;

[numthreads(4, 2, 1)]
void main(uint2 id : SV_DispatchThreadID, uint index : SV_GroupIndex) {
  float height = id.x * id.x * (id.y + 1);
  Out[index] = float4(ddx_coarse(height), ddx_fine(height), ddy_fine(height), Map.Sample(Linear, id / 2.0));
  // expect Out: f32 ~0.01 1 1 0 0.2, 1 1 1 0.2, 5 5 4 0.2, 5 5 9 0.2
  // expect Out: 1 2 0 0.2, 1 2 1 0.2, 5 10 4 0.2, 5 10 9 0.2
}
