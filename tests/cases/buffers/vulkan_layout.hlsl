// flags: --layout vulkan
struct Item { float a; float3 b; float2 c; };
cbuffer Settings { float steps[2]; float after; };  // buffer Settings: f32 1 0 0 0, 2 0 0 0, 3
StructuredBuffer<Item> Items;                       // buffer Items: f32 8*0, 4 5 6 7, 8 9 0 0
RWStructuredBuffer<float3> Out;

[numthreads(1, 1, 1)]
void main() {
  Out[0] = float3(steps[0], steps[1], after);  // expect Out: f32 1 2 3 _
  Out[1] = Items[1].b;                         // expect Out: 5 6 7 _
  uint count, stride;
  Items.GetDimensions(count, stride);
  Out[2] = float3(Items[1].c.y, count, stride);  // expect Out: 9 2 32 _
}
