// flags: -enable-16bit-types
struct Odd { uint16_t parts[3]; };
StructuredBuffer<float3> Points;  // buffer Points: f32 9*0
StructuredBuffer<Odd> Odds;       // buffer Odds: u16 12*0
ByteAddressBuffer Raw;            // buffer Raw: u32 5*0
Buffer<uint2> Typed;              // buffer Typed: u32 12*0
[[vk::image_format("rgba8")]] Buffer<float4> Colors;  // buffer Colors: u32 7*0
RWStructuredBuffer<uint> Out;

[numthreads(1, 1, 1)]
void main() {
  Points.GetDimensions(Out[0], Out[1]);  // expect Out: u32 3 12
  Odds.GetDimensions(Out[2], Out[3]);    // expect Out: 4 6
  Raw.GetDimensions(Out[4]);             // expect Out: 20
  Typed.GetDimensions(Out[5]);           // expect Out: 6
  Colors.GetDimensions(Out[6]);          // expect Out: 7
}
