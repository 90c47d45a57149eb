// A column-major matrix that is only multiplied needs no transpose.
cbuffer Transforms {
  float4x2 wide;
  float4x4 scale;
  float4x4 shift;
};
// buffer Transforms: f32 1 2 3 4, 5 6 7 8
// buffer Transforms: 2 0 0 0, 0 3 0 0, 0 0 4 0, 0 0 0 1
// buffer Transforms: 1 0 0 10, 0 1 0 20, 0 0 1 30, 0 0 0 1
// wgsl lacks: transpose
RWStructuredBuffer<float4> Out;

[numthreads(1, 1, 1)]
void main() {
  Out[0] = mul(wide, float2(1, 10));                     // expect Out: f32 51 62 73 84
  Out[1] = mul(float4(1, 0, 0, 10), wide).xyxy;          // expect Out: 41 85 41 85
  Out[2] = mul(float4(1, 1, 1, 1), mul(scale, shift));   // expect Out: 12 23 34 1
  Out[3] = mul(transpose(shift), float4(0, 0, 0, 1));    // expect Out: 10 20 30 1
}
