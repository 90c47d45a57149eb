// targets: wgsl
[[vk::constant_id(0)]] const float Far = 1.#INF;  // error: [non-finite-override]
RWStructuredBuffer<float> Out;

[numthreads(1, 1, 1)]
void main() {
  Out[0] = Far;
}
