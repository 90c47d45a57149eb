// Out of range, Metal itself drops a write and reads zeros, but for a missing alpha.
// targets: msl
// msl contains: load_Colors
// msl lacks: load_Heights
// msl lacks: store_Out
Texture2D<float4> Colors;  // texture Colors: r32float 1x1 f32 5
Texture2D<float> Heights;  // texture Heights: r32float 1x1 f32 6
RWTexture2D<float2> Out;   // texture Out: rg32float 2x1

[numthreads(3, 1, 1)]
void main(uint3 id : SV_DispatchThreadID) {
  Out[id.xy] = float2(Colors[id.xy].a, Heights[id.xy]);  // expect Out: f32 1 6 0 0
}
