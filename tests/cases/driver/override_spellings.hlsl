// flags: --override A=+3 --override B=-0x1 --override C=0X10 --override D=010 --override E=0xffffffff --override F=0
[[vk::constant_id(0)]] const int A = 1;
[[vk::constant_id(1)]] const int B = 1;
[[vk::constant_id(2)]] const int C = 1;
[[vk::constant_id(3)]] const int D = 1;
[[vk::constant_id(4)]] const uint E = 1;
[[vk::constant_id(5)]] const uint F = 1;
RWStructuredBuffer<int3> Out;

[numthreads(1, 1, 1)]
void main() {
  Out[0] = int3(A, B, C);  // expect Out: i32 3 -1 16
  Out[1] = int3(D, E, F);  // expect Out: 8 -1 0
}
