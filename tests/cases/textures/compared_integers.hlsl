// DXC lets a texture that is declared with integers be compared with. It is then a depth texture.
// targets: wgsl msl
Texture2D<uint> Shadow;       // texture Shadow: depth32float 1x1 f32 1
SamplerComparisonState Less;  // sampler Less: compare=less
SamplerState Nearest;         // sampler Nearest: nearest
RWStructuredBuffer<uint> Out;

[numthreads(1, 1, 1)]
void main() {
  Out[0] = Shadow.GatherCmp(Less, 0.5, 0.5).x + Shadow.Gather(Nearest, 0.5).x + Shadow.Load(0);  // expect Out: u32 3
}
