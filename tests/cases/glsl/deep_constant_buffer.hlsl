// WebGL2 nests structs four deep, counting the block.
#include "fullscreen.hlsli"
// targets: glsl
// draw: 2x1
struct Layer { float2 density; };
struct Air { float height; Layer layers[2]; };
struct Weather { Air air; float wind; };
struct Scene { float time; Weather weather; };
struct World { Scene scenes[2]; };
cbuffer Frame {
  Scene scene;  // buffer Frame: f32 1 0 0 0, 2 0 0 0, 3 4 0 0, 5 6 7 0
  World world;  // buffer Frame: 16*8 16*9
};

[shader("pixel")]
float4 main(float4 position : SV_Position) : SV_Target {
  uint i = position.x;
  Air air = scene.weather.air;
  return float4(scene.time + air.height, air.layers[i].density.y, world.scenes[i].weather.air.layers[i].density);
  // expect SV_Target: f32 3 4 8 8, 3 6 9 9
}
