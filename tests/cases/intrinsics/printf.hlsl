RWStructuredBuffer<uint> Out;  // expect Out: u32 1

[numthreads(1, 1, 1)]
void main() {
  printf("%u of %v2f", Out[0]++, float2(1, 2));  // warning: [printf-ignored]
}
