// Resources pass through parameters and results, and leave no trace in the output.
// variant: --minify
// except: glsl-es300 glsl-330
// wgsl lacks: switch
StructuredBuffer<int> A;  // buffer A: i32 1 2
StructuredBuffer<int> B;  // buffer B: i32 10 20
RWStructuredBuffer<int> Out;

int sum(StructuredBuffer<int> numbers) { return numbers[0] + numbers[1]; }
int twice(StructuredBuffer<int> numbers) { return 2 * sum(numbers); }
StructuredBuffer<int> second(StructuredBuffer<int> a, StructuredBuffer<int> b) { return b; }
void swap(inout StructuredBuffer<int> a, inout StructuredBuffer<int> b) {
  StructuredBuffer<int> first = a;
  a = b;
  b = first;
}

[numthreads(1, 1, 1)]
void main() {
  Out[0] = twice(A);            // expect Out: i32 6
  Out[1] = twice(B);            // expect Out: 60
  Out[2] = sum(second(B, A));   // expect Out: 3
  StructuredBuffer<int> x = A;
  StructuredBuffer<int> y = B;
  Out[3] = x[0];                // expect Out: 1
  swap(x, y);
  Out[4] = x[0] - y[0];         // expect Out: 9
}
