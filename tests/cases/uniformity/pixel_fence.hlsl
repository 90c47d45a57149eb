// targets: wgsl
// flags: -T ps_6_0
globallycoherent RWStructuredBuffer<uint> Slots;

float4 main(uint slot : SLOT) : SV_Target {
  Slots[slot] = 1;
  DeviceMemoryBarrier();  // error: [divergent-fence]
  return Slots[slot ^ 1];
}
