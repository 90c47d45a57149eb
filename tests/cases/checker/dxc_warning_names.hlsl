// flags: -WX -Wno-conversion
RWStructuredBuffer<int2> Out;

#pragma dxc diagnostic ignored "-Wparameter-usage"
void forget(out int n) {}

[numthreads(1, 1, 1)]
void main() {
  Out[0] = int3(1, 2, 3);  // expect Out: i32 1 2
  Out[1] = 4.5;  // expect Out: 4 4
}
