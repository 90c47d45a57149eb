struct Pair { uint a; float3 b; };
StructuredBuffer<Pair> Pairs;  // buffer Pairs: u32 1 f32 2 3 4, u32 5 f32 6 7 8
Buffer<uint> Typed;            // buffer Typed: u32 9 10
RWByteAddressBuffer Raw;       // buffer Raw: u32 11 12 13 14
RWStructuredBuffer<Pair> Few;  // buffer Few: u32 1 f32 1 1 1
RWStructuredBuffer<uint4> Out;

[numthreads(1, 1, 1)]
void main(uint zero : SV_GroupIndex) {
  Pair missing = Pairs[zero + 2];
  Out[0] = uint4(missing.a, Pairs[int(zero) - 1].b.x, Typed[2], Few[1].a);  // expect Out: u32 0 0 0 0

  // A raw buffer's range is checked word by word, and an offset never wraps round to its start.
  Out[1] = Raw.Load4(zero + 8);           // expect Out: 13 14 0 0
  Out[2] = Raw.Load4(zero + 0xFFFFFFFC);  // expect Out: 0 0 0 0
  Raw.Store2(zero + 12, uint2(20, 21));
  Raw.Store2(zero + 0xFFFFFFFC, uint2(22, 23));
  uint original;
  Raw.InterlockedAdd(16, 5, original);  // expect Raw: u32 11 12 13 20

  Few[zero + 1] = Pairs[1];
  Few[zero + 0x10000000].b.y = 9;
  InterlockedMax(Few[3].a, 100);  // expect Few: u32 1 f32 1 1 1
}
