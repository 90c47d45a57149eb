// targets: wgsl
Texture2D<float> A[2000];
Texture2D<float> B[2000];
RWStructuredBuffer<float> Out;

[numthreads(1, 1, 1)]
void main(uint id : SV_DispatchThreadID) {
  Texture2D<float> maps[2000] = A;
  if (id > 0) maps = B;
  Out[0] = maps[1].Load(0);  // error: [choice-of-arrays]
}
