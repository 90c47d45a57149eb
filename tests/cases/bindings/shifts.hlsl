// flags: -fvk-t-shift 10 all -fvk-u-shift 20 1 -fvk-bind-globals 5 2
// targets: wgsl
// reflection entryPoints.main.bindings.In.wgsl: {"group": 0, "binding": 10}
// reflection entryPoints.main.bindings.Out.wgsl: {"group": 0, "binding": 0}
// reflection entryPoints.main.bindings.Far.wgsl: {"group": 1, "binding": 21}
// reflection entryPoints.main.bindings.$Globals.wgsl: {"group": 2, "binding": 5}
StructuredBuffer<float> In : register(t0);
RWStructuredBuffer<float> Out : register(u0);
RWStructuredBuffer<float> Far : register(u1, space1);
float scale;

[numthreads(1, 1, 1)]
void main() { Out[0] = Far[0] = In[0] * scale; }
