// A library's functions take what they use as parameters after their own.
// flags: -T lib_6_3
// targets: msl
// variant: -O2 --msl-version 3.2
// msl contains: constant float initial_total = 5.0f;
// msl contains: accumulate(float x, thread float& total
// msl contains: uint lane_index
cbuffer Look { float exposure; };
Texture2D Maps[2];
SamplerState Smooth;
RWStructuredBuffer<uint> Counts[2];
[[vk::constant_id(1)]] const int kSteps = 2;
static float total = 5;
static float gain = 2;

export float4 shade(float2 uv, uint map) { return Maps[map].Sample(Smooth, uv) * exposure * kSteps; }
export float accumulate(float x) { return total += x * gain; }
export void count(uint which, bool is_clear) {
  if (is_clear) discard;
  InterlockedAdd(Counts[which][WaveGetLaneIndex()], 1);
}
