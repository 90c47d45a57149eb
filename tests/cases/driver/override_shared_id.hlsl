[[vk::constant_id(3)]] const int Steps = 1;  // override Steps: 7
[[vk::constant_id(3)]] const int Taps = 1;
RWStructuredBuffer<int2> Out;

[numthreads(1, 1, 1)]
void main() {
  Out[0] = int2(Steps, Taps);  // expect Out: i32 7 7
}
