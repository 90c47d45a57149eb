// A half is rounded after each operation, and takes two bytes in a buffer.
// flags: -enable-16bit-types
// targets: glsl
// glsl lacks: #extension
#include "fullscreen.hlsli"
// draw: 2x1
StructuredBuffer<half3> In;  // buffer In: f16 2048 1 65504, 0.333251953125 3 0.00006103515625

[shader("pixel")]
float4 main(float4 position : SV_Position) : SV_Target {
  half3 h = In[position.x];
  return float4(h.x + h.y + h.y, h.z * h.y + h.z, h.z / 1000.0h, asuint16(h.x));
  // expect SV_Target: f32 2048 inf 65.5 26624, 6.3359375 0.000244140625 5.9604644775390625e-8 13653
}
