// targets: wgsl
// flags: -T cs_6_6
RWStructuredBuffer<float> Out;

[numthreads(3, 1, 1)]
void main(uint i : SV_GroupIndex) {
  Out[i] = ddx(Out[i]);  // error: [derivative-without-quads]
}
