RWStructuredBuffer<uint64_t> Total;

[numthreads(1, 1, 1)]
void main() {
  InterlockedAdd(Total[0], 1);  // error: no 64-bit atomics
}
