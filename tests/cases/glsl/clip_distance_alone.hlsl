// targets: glsl-es300 glsl-330
// flags: -T vs_6_0
// reflection entryPoints.main.glsl: {"clipDistances": 2}
float4 main(out float2 sides : SV_ClipDistance) : SV_Position {  // error(glsl-es300): [clip-needs-pixel-shader]
  sides = 1;
  return 0;
}
