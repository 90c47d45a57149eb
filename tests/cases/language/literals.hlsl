StructuredBuffer<int> In;  // buffer In: i32 1 31
RWByteAddressBuffer Out;

int kind(int x) { return 1; }
int kind(uint x) { return 2; }
int kind(float x) { return 3; }
int kind(half x) { return 4; }
int kind(min16float x) { return 5; }
int kind(min10float x) { return 6; }

[numthreads(1, 1, 1)]
void main() {
  // Literals without a suffix are computed in 64 bits.
  Out.Store(0, (1 << 40) >> 38);                 // expect Out: i32 4
  Out.Store(4, int(16777217.0 - 16777216.0));    // expect Out: 1
  Out.Store(8, 0xFFFFFFFF >> In[1]);             // expect Out: 1
  Out.Store(12, (In[0] > 0 ? -7 : 7) / 2);       // expect Out: -3
  Out.Store(16, int((In[0] > 0 ? 1 : 2) * 2.5));  // expect Out: 2
  Out.Store(20, In[0] - 2u > 0);                 // expect Out: 1
  Out.Store(24, true + true);                    // expect Out: 2
  min10float low = 1;
  Out.Store4(28, int4(kind(1), kind(1u), kind(1.0), kind(1.0h)));       // expect Out: 1 2 3 4
  Out.Store3(44, int3(kind((min16float)1), kind(low * 2), kind(In[0] * 0.5)));  // expect Out: 5 6 3
  auto deduced = In[0] / 2.0;
  Out.Store(56, int(deduced * 4));  // expect Out: 2
}
