#include "fullscreen.hlsli"
// draw: 1x1
// glsl contains: continues = true;
StructuredBuffer<int> Kinds;  // buffer Kinds: i32 0 1 2 3

[shader("pixel")]
float4 main() : SV_Target {
  float total = 0;
  for (int i = 0; i < 4; ++i) {
    switch (Kinds[i] / 2) {
      case 0:
        switch (Kinds[i]) {
          case 0: continue;
          default: total += 1;
        }
        total += 10;
        break;
      default:
        if (Kinds[i] == 3) continue;
    }
    total += 100;
  }
  return total;  // expect SV_Target: f32 4*211
}
