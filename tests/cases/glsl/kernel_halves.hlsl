// A store to half of a word keeps the other half.
// targets: glsl
// flags: -enable-16bit-types
RWStructuredBuffer<half4> Out;  // buffer Out: f16 8*9

[numthreads(2, 1, 1)]
void main(uint id : SV_DispatchThreadID) {
  Out[id].x = id;
  Out[id].zw = half2(2, 3);  // expect Out: f16 0 9 2 3, 1 9 2 3
}
