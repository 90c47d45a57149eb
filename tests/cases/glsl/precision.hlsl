// `mediump` covers what HLSL computes in `min16float`, and nothing else.
// targets: glsl-es300 glsl-es310
#include "fullscreen.hlsli"
// draw: 1x1
StructuredBuffer<float> In;  // buffer In: f32 300
// glsl contains: (mediump float x)
// glsl contains: mediump float small =
// glsl contains: float wide = small;

min16float halve(min16float x) { return x * 0.5; }

[shader("pixel")]
float4 main() : SV_Target {
  min16float small = halve((min16float)In[0]);
  float large = (float)small * 1000;
  return float4(small, large, countbits(uint(In[0])) * 100000, 0);  // expect SV_Target: f32 150 150000 400000 0
}
