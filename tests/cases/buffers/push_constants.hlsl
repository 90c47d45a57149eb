struct Draw {
  float weight;
  float3 tint;
  uint ids[3];
  [[vk::offset(40)]] float2x2 spin;
};
[[vk::push_constant]] Draw Pushed;  // buffer Pushed: f32 1 2 3 4, u32 5 6 7, 3*0, f32 8 9 10 11
RWStructuredBuffer<float4> Out;

[numthreads(1, 1, 1)]
void main(uint zero : SV_GroupIndex) {
  Out[0] = float4(Pushed.weight, Pushed.tint);                             // expect Out: f32 1 2 3 4
  Out[1] = float4(Pushed.ids[0], Pushed.ids[zero + 2], Pushed.spin[1]);    // expect Out: 5 7 9 11
}
