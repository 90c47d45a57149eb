// targets: wgsl
[shader("vertex")]
void alone(out float4 position : SV_Position, out float distance : SV_CullDistance) {  // error: [cull-needs-pixel-shader]
  position = 0;
  distance = 1;
}

[shader("vertex")]
void crowded(out float4 a : SV_ClipDistance0, out float4 b : SV_ClipDistance1,
             out float c : SV_ClipDistance2) {  // error: [too-many-clip-distances]
  a = b = c = 1;
}
