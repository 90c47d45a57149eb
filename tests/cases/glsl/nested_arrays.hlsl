// ES 3.00 and 3.30 have no arrays of arrays.
#include "fullscreen.hlsli"
// draw: 2x1
// glsl-es300 contains: items[2];
// glsl-450 lacks: items
static const int Table[2][3] = {{1, 2, 3}, {4, 5, 6}};
cbuffer Constants {
  float4 Grid[2][2];  // buffer Constants: f32 4*1 4*2 4*3 4*4
};

int sum(int row[3]) { return row[0] + row[1] + row[2]; }

[shader("pixel")]
float4 main(float4 position : SV_Position) : SV_Target {
  uint i = position.x;
  int2x2 matrices[2] = {int2x2(1, 2, 3, i), int2x2(5, 6, 7, 8)};
  float cube[2][2][2] = (float[2][2][2])0;
  cube[i][1][i] = 9;
  matrices[1][i] += 10;
  return float4(sum(Table[i]), Grid[i][1].x, matrices[i][1].y, cube[1][1][1]);
  // expect SV_Target: f32 6 2 0 0, 15 4 18 9
}
