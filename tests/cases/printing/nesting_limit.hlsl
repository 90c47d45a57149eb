// targets: wgsl
#define FIVE(s) s s s s s
#define SIXTY(s) FIVE(FIVE(s s)) FIVE(s s)
RWStructuredBuffer<uint> Out;

[numthreads(1, 1, 1)]
void main() {
  SIXTY(if (Out[0]++ > 0)) if (Out[0] > 1) Out[0] = 0;
}
