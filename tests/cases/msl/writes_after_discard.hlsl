// targets: msl
#include "fullscreen.hlsli"
// draw: 2x1
RWStructuredBuffer<uint> Hits;  // expect Hits: u32 1 1, 0 1, 1
RWTexture2D<float> Marks;       // texture Marks: r32float 2x1
// expect Marks: f32 0 5

void mark(uint x) {
  Hits[2 + x] = 1;
  InterlockedAdd(Hits[4], 1);
  Marks[uint2(x, 0)] = 5;
}

[shader("pixel")]
float4 main(float4 position : SV_Position) : SV_Target {
  uint x = position.x;
  Hits[x] = 1;
  if (x == 0) discard;
  mark(x);
  return ddx(position.x);  // expect SV_Target: f32 0 0 0 0, 1 1 1 1
}
