// Members keep their names even where they share a row with the end of an array, struct or matrix.
struct Spot { float2 at; float size; };
cbuffer Scene {
  float first;
  float3 hue;        // 4
  float2 drift;      // 16
  float steps[3];    // 32, 48, 64
  float afterSteps;  // 68
  Spot spot;         // 80
  float afterSpot;   // 92
  float3x3 turn;     // 96, 112, 128
  float afterTurn;   // 140
  bool2 flags;       // 144
};
// buffer Scene: f32 1 2 3 4, 5 6 0 0, 7 0 0 0, 8 0 0 0, 9 10 0 0, 11 12 13 14
// buffer Scene: 15 16 17 0, 18 19 20 0, 21 22 23 24, u32 0 256
// wgsl contains: afterSteps: f32
// wgsl contains: afterSpot: f32
// wgsl contains: afterTurn: f32
RWStructuredBuffer<float4> Out;

[numthreads(1, 1, 1)]
void main(uint zero : SV_GroupIndex) {
  Out[0] = float4(hue, hue[zero + 1]);                                  // expect Out: f32 2 3 4 3
  Out[1] = float4(steps[zero + 1], steps[zero + 2], steps[2], afterSteps);  // expect Out: 8 9 9 10
  Spot copy = spot;
  Out[2] = float4(copy.at, copy.size, afterSpot);                       // expect Out: 11 12 13 14
  Out[3] = float4(turn[zero + 1], afterTurn);                           // expect Out: 16 19 22 24
  Out[4] = float4(mul(turn, float3(first, 0, 0)), drift.y);             // expect Out: 15 16 17 6
  Out[5] = float4(flags, 0, 0);                                         // expect Out: 0 1 0 0
}
