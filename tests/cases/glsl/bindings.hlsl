// Each kind of block is numbered by declaration. Counters follow, and then unbounded arrays' later elements.
// targets: glsl-es310 glsl-450
StructuredBuffer<uint> Unused : register(t7);
StructuredBuffer<uint> Many[] : register(t0, space1);  // buffer Many[1]: u32 4
AppendStructuredBuffer<uint> Queue;
// reflection entryPoints.main.bindings: [{"element": 1, "glsl": {"binding": 4}}, {"name": "Queue", "glsl": {"binding": 2}}, {"role": "counter", "glsl": {"binding": 3}}]

[numthreads(1, 1, 1)]
void main() {
  Queue.Append(Many[1][0]);  // expect Queue: u32 4
  // expect Queue.counter: u32 1
}
