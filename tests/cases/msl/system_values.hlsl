// targets: msl
struct Varyings {
  precise float4 position : SV_Position;
  centroid noperspective float2 uv : TEXCOORD3;
  uint layer : SV_RenderTargetArrayIndex;
};

// msl contains: [[position, invariant]]
// msl contains: [[user(TEXCOORD3), centroid_no_perspective]]
[shader("vertex")]
Varyings place(uint id : SV_VertexID) {
  Varyings result = {float4(id, 0, 0, 1), float2(0, 1), id};
  return result;
}

// msl contains: [[depth(less)]]
// msl contains: [[stencil]]
[shader("pixel")]
float4 shade(Varyings input, float3 weights : SV_Barycentrics, out float depth : SV_DepthLessEqual,
             out uint stencil : SV_StencilRef) : SV_Target1 {
  depth = input.uv.x;
  stencil = input.layer;
  return weights.xyzz;
}

// msl contains: [[early_fragment_tests]]
// msl lacks: depth(any)
[shader("pixel")]
[earlydepthstencil]
float4 early(out float depth : SV_Depth) : SV_Target {
  depth = 0;
  return 1;
}
