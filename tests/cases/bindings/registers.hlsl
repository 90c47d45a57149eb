// Registers that do not collide are bindings as they are, and the rest fill the gaps.
// targets: wgsl
// reflection entryPoints.main.bindings.Plain: {"register": "t0", "space": 0, "wgsl": {"group": 0, "binding": 0}}
// reflection entryPoints.main.bindings.Third: {"register": "t3", "wgsl": {"group": 0, "binding": 3}}
// reflection entryPoints.main.bindings.Vulkan: {"register": "t1", "wgsl": {"group": 2, "binding": 7}}
// reflection entryPoints.main.bindings.Spaced: {"register": "t3", "space": 1, "wgsl": {"group": 1, "binding": 3}}
// reflection entryPoints.main.bindings.Out: {"register": "u0", "wgsl": {"group": 0, "binding": 2}}
ByteAddressBuffer Plain;
ByteAddressBuffer Unused;
ByteAddressBuffer Third : register(t3);
[[vk::binding(7, 2)]] ByteAddressBuffer Vulkan : register(t1);
ByteAddressBuffer Spaced : register(t3, space1);
RWByteAddressBuffer Out;

[numthreads(1, 1, 1)]
void main() { Out.Store(0, Plain.Load(0) + Third.Load(0) + Vulkan.Load(0) + Spaced.Load(0)); }
