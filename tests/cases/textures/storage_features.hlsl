// targets: wgsl
// reflection entryPoints.blend.wgsl.requiredFeatures: ["texture-formats-tier2"]
// reflection entryPoints.mask.wgsl.requiredFeatures: ["texture-formats-tier1"]
RWTexture2D<float4> Color;
RWTexture2D<unorm float> Mask;

[shader("compute"), numthreads(8, 8, 1)]
void blend(uint2 id : SV_DispatchThreadID) { Color[id] *= 0.5; }

[shader("compute"), numthreads(8, 8, 1)]
void mask(uint2 id : SV_DispatchThreadID) { Mask[id] = 1; }
