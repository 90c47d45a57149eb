// targets: wgsl
// reflection entryPoints.main.bindings.A.wgsl: {"group": 0, "binding": 0}
// reflection entryPoints.main.bindings.C.wgsl: {"group": 2, "binding": 0}
// reflection entryPoints.main.bindings.D.wgsl: {"group": 3, "binding": 4}
// reflection entryPoints.main.bindings.E: {"space": 100, "wgsl": {"group": 3, "binding": 5}}
// reflection entryPoints.main.bindings.Out: {"register": "u5000", "wgsl": {"group": 0, "binding": 1}}
ByteAddressBuffer A : register(t0, space1);
ByteAddressBuffer Unused : register(t0, space2);
ByteAddressBuffer C : register(t0, space7);
ByteAddressBuffer D : register(t4, space9);
ByteAddressBuffer E : register(t0, space100);
RWByteAddressBuffer Out : register(u5000, space1);

[numthreads(1, 1, 1)]
void main() { Out.Store(0, A.Load(0) + C.Load(0) + D.Load(0) + E.Load(0)); }
