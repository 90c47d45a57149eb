// Stores round to nearest and clamp, and leave the other elements of their word alone.
RWBuffer<unorm float4> Colors;
RWBuffer<snorm float2> Normals;
[[vk::image_format("r8ui")]] RWBuffer<uint> Bytes;
[[vk::image_format("r16i")]] RWBuffer<int> Shorts;
[[vk::image_format("rgba16f")]] RWBuffer<float4> Halves;
[[vk::image_format("r11g11b10f")]] RWBuffer<float3> Small;

[numthreads(4, 1, 1)]
void main(uint i : SV_GroupIndex) {
  Bytes[i] = i * 100;                // expect Bytes: u8 0 100 200 255
  Shorts[i] = int(i) * 30000 - 40000;  // expect Shorts: i16 -32768 -10000 20000 32767
  Normals[i] = float2(i - 2.0, 0.25);  // expect Normals: i8 -127 32, -127 32, 0 32, 127 32
  Colors[i] = float4(-1, 0.2, 0.999, 2);  // expect Colors: u8 0 51 255 255
  Halves[i] = float4(0.5, -2, 1000, i);   // expect Halves: f16 0.5 -2 1000 0, 0.5 -2 1000 1
  Small[i] = float3(1, 2 - 5.0 * i, 0.5);  // expect Small: u32 0x702003C0 0x700003C0
}
