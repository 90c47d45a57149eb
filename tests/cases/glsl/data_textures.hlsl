// Every kind of read-only buffer is a texture of words where there are no storage blocks.
#include "fullscreen.hlsli"
// draw: 3x1
struct Item {
  float3 color;
  bool isOn;
  int count;
};
StructuredBuffer<Item> Items;  // buffer Items: f32 1 2 3 u32 0 i32 -4, f32 5 6 7 u32 9 i32 8
ByteAddressBuffer Bytes;       // buffer Bytes: u32 1 2 3
Buffer<float2> Typed;          // buffer Typed: f32 0.5 1.5 2.5 3.5
// glsl-es300 contains: uniform highp usampler2D Items;
// glsl-es310 contains: readonly buffer Items_block

[shader("pixel")]
float4 main(float4 position : SV_Position) : SV_Target {
  uint i = position.x;
  uint count, stride;
  Items.GetDimensions(count, stride);
  Item item = Items[i];
  return float4(item.isOn ? item.color.z : item.count, Bytes.Load(8 * i), Typed[i].y, count * 100 + stride);
  // expect SV_Target: f32 -4 1 1.5 220, 7 3 3.5 220, 0 0 0 220
}
