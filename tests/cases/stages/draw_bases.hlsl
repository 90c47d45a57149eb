// Direct3D's ids leave out the draw's first vertex and instance, which WebGPU's include.
// targets: wgsl
// variant: -DSTARTS
// flags: -fvk-support-nonzero-base-vertex
// buffer $Draw.draw-parameters: u32 6 4 1 0 0
// reflection entryPoints.vertex_main.bindings.$Draw: {"role": "draw-parameters"}
[shader("vertex")]
float4 vertex_main(uint id : SV_VertexID, uint instance : SV_InstanceID,
#ifdef STARTS
                   int first : SV_StartVertexLocation, uint first_instance : SV_StartInstanceLocation,
#endif
                   out nointerpolation float4 ids : IDS) : SV_Position {
#ifndef STARTS
  uint first = 6, first_instance = 4;
#endif
  ids = float4(id, instance, first, first_instance);
  return float4(id == 1 ? 3 : -1, id == 2 ? -3 : 1, 0, 1);
}

// draw: 1x1 instances=2 firstVertex=6 firstInstance=4
// expect SV_Target: f32 0 1 6 4
[shader("pixel")]
float4 pixel_main(nointerpolation float4 ids : IDS) : SV_Target { return ids; }
