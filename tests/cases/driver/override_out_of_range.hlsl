// flags: --override Count=-3
[[vk::constant_id(0)]] const uint Count = 1;  // error: 'Count' cannot be '-3'
RWStructuredBuffer<uint> Out;

[numthreads(1, 1, 1)]
void main() { Out[0] = Count; }
