// Exactly one thread wins each slot, and a retry loop loses no term.
RWStructuredBuffer<uint> Out;
RWByteAddressBuffer Sum;
groupshared int owner;

[numthreads(16, 1, 1)]
void main(uint i : SV_GroupIndex) {
  if (i == 0) owner = -1;
  GroupMemoryBarrierWithGroupSync();
  int before;
  InterlockedCompareExchange(owner, -1, int(i), before);
  if (before == -1) InterlockedAdd(Out[0], 1);  // expect Out: u32 1
  InterlockedCompareStore(Out[1], 0, 5);        // expect Out: 5
  InterlockedCompareStore(Out[2], 1, 5);        // expect Out: 0

  uint seen = Sum.Load(0), guess;
  do {
    guess = seen;
    Sum.InterlockedCompareExchange(0, guess, asuint(asfloat(guess) + i), seen);
  } while (seen != guess);  // expect Sum: f32 120
}
