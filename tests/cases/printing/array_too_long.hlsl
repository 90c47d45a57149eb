// targets: wgsl
RWStructuredBuffer<uint> Out;
static uint Table[70000];  // error: [wgsl-limit]

[numthreads(1, 1, 1)]
void main() {
  Table[Out[0]] = 1;
  Out[1] = Table[Out[2]];
}
