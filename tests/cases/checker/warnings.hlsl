float gain = 2;  // warning: [ignored-initializer]
RWStructuredBuffer<float> Out;

float pick(float3 v) {
  if (v.x > 0) return v;  // warning: converting 'float3' to 'float' drops components [truncation]
}  // warning: [may-not-return]

[numthreads(1, 1, 1)]
void main() {
  float pair[2] = {1, 2};
  Out[0] = pick(gain) + pair[2];  // warning: [index-out-of-range]
}
