// targets: msl
Texture2D<float> Maps[2];  // texture Maps[1]: r32float 1x1 f32 4
RWStructuredBuffer<float> Out;

[numthreads(1, 1, 1)]
void main() {
  Out[0] = Maps[1][uint2(0, 0)];  // expect Out: f32 4
}
