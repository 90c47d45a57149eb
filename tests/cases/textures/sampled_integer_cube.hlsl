// Each texel holds its own index.
// except: glsl-es300 glsl-es310 glsl-330 msl
TextureCubeArray<uint> Ids;
// texture Ids: r32uint 2x2x12 mips=2 u32 0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 18 19 20 21 22 23 24 25 26 27 28 29 30 31 32 33 34 35 36 37 38 39 40 41 42 43 44 45 46 47
// texture Ids: 100 101 102 103 104 105 106 107 108 109 110 111
SamplerState Nearest;  // sampler Nearest: nearest
RWStructuredBuffer<uint4> Out;

uint id(float x, float y, float z, float cube = 0, float level = 0) {
  return Ids.SampleLevel(Nearest, float4(x, y, z, cube), level);
}

[numthreads(1, 1, 1)]
void main() {
  Out[0] = uint4(id(2, 1, -1), id(-2, -1, -1), id(1, 2, -1), id(-1, -2, -1));  // expect Out: u32 1 6 9 14
  Out[1] = uint4(id(1, 1, 2), id(1, -1, -2), id(2, 1, -1, 7), id(0, 0, -1, 1, 1));  // expect Out: 17 22 25 111
  Out[2] = Ids.Gather(Nearest, float4(0, -1, 0, 1));  // expect Out: 38 39 37 36
  uint4 size;
  Ids.GetDimensions(0, size.x, size.y, size.z, size.w);
  Out[3] = size;  // expect Out: 2 2 2 2
}
