// WGSL rejects a pipeline if arithmetic on its overrides alone overflows.
[[vk::constant_id(0)]] const float Scale = 1;  // override Scale: 1e30
RWStructuredBuffer<uint> Out;

[numthreads(1, 1, 1)]
void main() {
  Out[0] = Scale * Scale > 1;  // expect Out: u32 1
}
