#include "fullscreen.hlsli"
[[vk::input_attachment_index(0)]] SubpassInput<float2> Albedo;  // texture Albedo: rg32float 2x2 f32 1 2 3 4 5 6 7 8

float2 under_pixel(SubpassInput<float2> input) { return input.SubpassLoad(); }

// draw: 2x2
// expect SV_Target: f32 1 2 2 1, 3 4 4 3, 5 6 6 5, 7 8 8 7
[shader("pixel")]
float4 main() : SV_Target { return float4(Albedo.SubpassLoad(), under_pixel(Albedo).yx); }
