#include "../../../examples/sprite.hlsl"
// flags: -T lib_6_6

// One tinted sprite over the left half of the target. Its second texel is transparent, and so discarded.
// buffer Camera: f32 1 0 0 0, 0 1 0 0, 0 0 1 0, 0 0 0 1, 2 1
// buffer Sprites: f32 -0.5 0, 1 2, 0 0 2 1, 0, 1 0.5 0.25
// texture Atlas: rgba8unorm 2x1 u8 255 255 255 255, 255 255 255 0
// sampler AtlasSampler: nearest
// draw: 4x1 vertices=4 topology=triangle-strip
// expect SV_Target: f32 ~0.001 1 0.5 0.25 1, 12*0
