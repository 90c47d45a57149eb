// targets: wgsl
[[vk::constant_id(0)]] const double Scale = 2;  // error: [wide-interface]
RWStructuredBuffer<double> Out;

[numthreads(1, 1, 1)]
void main() { Out[0] = Scale; }
