// Empty structs, resources and statics take no bytes; a base comes first; bit-fields share words.
struct Nothing {};
struct Base { float a; };
struct Derived : Base {
  Nothing nothing;
  uint low : 4;
  int high : 12;
  static const int count = 3;
  min16float b;
};
struct Material {
  float2 tiling;
  Buffer<float> table;
  float gloss;
};
cbuffer Settings {
  float lead;
  Nothing gap[2];
  float trail;
  Derived derived;
  Material material;
};
// buffer Settings: f32 1 2 0 0, 3 u32 0xFFF5 f32 4 0, 5 6 7 0
// buffer material.table: f32 8
RWStructuredBuffer<Derived> Copies;
RWStructuredBuffer<float4> Out;

[numthreads(1, 1, 1)]
void main(uint zero : SV_GroupIndex) {
  Out[0] = float4(lead, trail, derived.low, derived.high);                    // expect Out: f32 1 2 5 -1
  Out[1] = float4(material.tiling, material.gloss, material.table[zero]);    // expect Out: 5 6 7 8
  Copies[zero + 1] = derived;
  Copies[1].low = 9;  // expect Copies: u32 0 0 0, f32 3 u32 0xFFF9 f32 4
}
