// targets: msl
// msl lacks: switch
// msl contains: array<texture2d<float, access::read_write>, 2> Mips [[texture(0)]]
RWTexture2D<float> Mips[2];  // texture Mips[0]: r32float 2x1 f32 1 2
                             // texture Mips[1]: r32float 1x1 f32 3

void scale(RWTexture2D<float> mip, uint x) { mip[uint2(x, 0)] *= 10; }

[numthreads(2, 1, 1)]
void main(uint i : SV_GroupIndex) {
  for (uint x = 0; x < 2; ++x) scale(Mips[i], x);
  scale(Mips[i], 0);
  // expect Mips[0]: f32 100 20
  // expect Mips[1]: f32 300
}
