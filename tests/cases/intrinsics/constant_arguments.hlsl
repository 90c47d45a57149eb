// Constant arguments give a constant, which may size an array.
static const uint kCount = max(countbits(0xffu), 3) / dot(int2(1, 1), int2(1, 1));
static const float kTable[kCount] = {sqrt(16.0), floor(2.5), asfloat(0x3f800000), lerp(2, 4, 0.5)};
RWStructuredBuffer<float> Out;

[numthreads(kCount, 1, 1)]
void main(uint i : SV_GroupIndex) {
  Out[i] = kTable[i];  // expect Out: f32 4 2 1 3
}
