// targets: wgsl
TextureCube<uint> Ids;
SamplerState Nearest;
RWStructuredBuffer<uint> Out;

[numthreads(1, 1, 1)]
void main() {
  Out[0] = Ids.SampleLevel(Nearest, 0.5, 0);  // error: [sampled-integers]
}
