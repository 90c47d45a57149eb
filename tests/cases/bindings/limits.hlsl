// targets: wgsl
// reflection entryPoints.main.wgsl.requiredLimits: {"maxStorageBuffersPerShaderStage": 10, "maxComputeWorkgroupStorageSize": 17600}
// reflection wgsl.requiredLimits: {"maxComputeWorkgroupSizeX": 512, "maxComputeInvocationsPerWorkgroup": 512}
RWStructuredBuffer<float3> Outs[10];
groupshared float3 Tile[1100];

[numthreads(512, 1, 1)]
void main(uint id : SV_GroupIndex) { Outs[id][0] = Tile[id]; }
