// What the compiler adds comes after what is declared, in places that no entry point's needs can move.
// targets: wgsl
// variant: -D USES_MORE
// reflection entryPoints.main.bindings.0: {"name": "Push", "role": "push-constants", "wgsl": {"binding": 10}}
// reflection entryPoints.main.bindings.1: {"name": "Maps", "element": 2, "register": "t2", "wgsl": {"binding": 12}}
struct Constants {
  uint index;
};
[[vk::push_constant]] Constants Push;
ByteAddressBuffer Maps[3] : register(t0);
RWStructuredBuffer<uint> First : register(u8);
RWStructuredBuffer<uint> Second : register(u9);
[[vk::binding(0, 1), vk::counter_binding(4)]] RWStructuredBuffer<uint> Third;

// wgsl contains: @group(0) @binding(14) var<storage, read_write> Second_counter
// wgsl contains: @group(1) @binding(4) var<storage, read_write> Third_counter
[numthreads(1, 1, 1)]
void main() {
#ifdef USES_MORE
  First[First.IncrementCounter()] = Maps[2].Load(4);
#endif
  Second[Second.IncrementCounter()] = Maps[2].Load(Push.index) + Third.IncrementCounter();
}
