cbuffer Placed {
  float late : packoffset(c3.z);
  float2 middle : packoffset(c2.y);
  float early : packoffset(c1.y);
};
// buffer Placed: f32 0 0 0 0, 0 1 0 0, 0 2 3 0, 0 0 4 0

// Loose globals with no register follow those that have one.
float unplaced;
float2 placed : register(c1);
// buffer $Globals: f32 0 0 0 0, 5 6 7 0
RWStructuredBuffer<float4> Out;

[numthreads(1, 1, 1)]
void main() {
  Out[0] = float4(early, middle, late);  // expect Out: f32 1 2 3 4
  Out[1] = float4(placed, unplaced, 0);  // expect Out: 5 6 7 0
}
