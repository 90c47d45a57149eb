// targets: wgsl
// reflection entryPoints.main.bindings.Frame.wgsl: {"group": 0, "binding": 0}
// reflection entryPoints.main.bindings.Map.wgsl: {"group": 0, "binding": 100}
// reflection entryPoints.main.bindings.Linear.wgsl: {"group": 0, "binding": 300}
// reflection entryPoints.main.bindings.Out.wgsl: {"group": 0, "binding": 401}
// reflection entryPoints.main.bindings.Apart.wgsl: {"group": 1, "binding": 0}
// reflection entryPoints.main.bindings.Again: {"register": "u1", "wgsl": {"group": 0, "binding": 402}}
cbuffer Frame : register(b0) { float2 uv; };
Texture2D<float> Map : register(t0);
SamplerState Linear : register(s0);
RWStructuredBuffer<float> Out : register(u1);
RWStructuredBuffer<float> Again : register(u1);
StructuredBuffer<float> Apart : register(t0, space1);

[numthreads(1, 1, 1)]
void main() { Out[0] = Again[0] = Map.SampleLevel(Linear, uv, Apart[0]); }
