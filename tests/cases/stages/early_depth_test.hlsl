// Only the pixels that pass a less-or-equal test against a 16-bit depth buffer may write.
// targets: wgsl
// buffer $Draw.draw-parameters: u32 0 0 1 4 f32 0.00001526
// texture $Depth.draw-parameters: depth32float 4x1 f32 0.25 0.75 0.499995 0.4999
RWStructuredBuffer<uint> Seen;  // expect Seen: u32 0 1 1 0

[shader("vertex")]
float4 vertex_main(uint id : SV_VertexID) : SV_Position { return float4(id == 1 ? 3 : -1, id == 2 ? -3 : 1, 0.5, 1); }

// draw: 4x1
[shader("pixel")] [earlydepthstencil]
float4 pixel_main(float4 position : SV_Position) : SV_Target {
  InterlockedAdd(Seen[position.x], 1);
  return 1;
}
