// flags: --image-format Shorts=rg16sint
Buffer<unorm float4> Colors;                              // buffer Colors: u8 0 0 0 0, 255 51 0 102
[[vk::image_format("rg8snorm")]] Buffer<float4> Normals;  // buffer Normals: i8 0 0, -128 127
[[vk::image_format("r8ui")]] Buffer<uint> Bytes;          // buffer Bytes: u8 1 2 3 250
Buffer<int2> Shorts;                                      // buffer Shorts: i16 -300 400
[[vk::image_format("rgba16f")]] Buffer<float3> Halves;    // buffer Halves: f16 0.5 -2 1000 7
[[vk::image_format("rgb10a2")]] Buffer<float4> Tens;      // buffer Tens: u32 0x400003FF
[[vk::image_format("r11g11b10f")]] Buffer<float3> Small;  // buffer Small: u32 0x702003C0
RWStructuredBuffer<float4> Out;

[numthreads(1, 1, 1)]
void main(uint zero : SV_GroupIndex) {
  Out[0] = Colors[zero + 1];                                // expect Out: f32 ~0.000001 1 0.2 0 0.4
  Out[1] = Normals[zero + 1];                               // expect Out: -1 1 0 1
  Out[2] = float4(Bytes[zero + 3], Bytes[1], Shorts[zero]);  // expect Out: 250 2 -300 400
  Out[3] = float4(Halves[zero], Colors[1].y);               // expect Out: 0.5 -2 1000 0.2
  Out[4] = Tens[zero];                                      // expect Out: 1 0 0 0.333333
  Out[5] = float4(Small[zero], 0);                          // expect Out: 1 2 0.5 0
  Out[6] = Normals[zero + 2] + Colors[zero + 0x40000001];   // expect Out: 0 0 0 0
}
