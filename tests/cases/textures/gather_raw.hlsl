// flags: -T cs_6_7
Texture2D<uint> Words;      // texture Words: r32uint 2x2 u32 1 2 3 4
Texture2D<uint64_t> Pairs;  // texture Pairs: rg32uint 2x2 u32 1 2 3 4 5 6 7 8
SamplerState Nearest;       // sampler Nearest: nearest
RWStructuredBuffer<uint4> Out;

[numthreads(1, 1, 1)]
void main() {
  Out[0] = Words.GatherRaw(Nearest, 0.5);  // expect Out: u32 3 4 2 1
  uint64_t4 pairs = Pairs.GatherRaw(Nearest, 0.5);
  Out[1] = uint4(pairs);        // expect Out: 5 7 3 1
  Out[2] = uint4(pairs >> 32);  // expect Out: 6 8 4 2
}
