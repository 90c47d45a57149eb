RWStructuredBuffer<float2> Values;  // buffer Values: f32 1.5 2.5, 0 0, 0 0
RWByteAddressBuffer Raw;            // buffer Raw: f32 3.5 4.5
groupshared float level;

[numthreads(1, 1, 1)]
void main() {
  float a, b, c, d;
  InterlockedExchange(Values[0].x, -1.0, a);
  InterlockedCompareExchangeFloatBitwise(Values[0].y, 2.5, -2.0, b);  // expect Values: f32 -1 -2
  Raw.InterlockedExchangeFloat(0, -3.0, c);
  Raw.InterlockedCompareStoreFloatBitwise(4, 9.0, -4.0);  // expect Raw: f32 -3 4.5
  level = 5.5;
  InterlockedExchange(level, 6.5, d);
  Values[1] = float2(a, b);          // expect Values: 1.5 2.5
  Values[2] = float2(c, d + level);  // expect Values: 3.5 12
}
