// except: glsl-es300 glsl-330
// buffer Queues[0]: i32 0 0
// buffer Queues[1]: i32 0 0
// buffer Queues[0].counter: u32 0
// buffer Queues[1].counter: u32 0
AppendStructuredBuffer<int> Queues[2];

[numthreads(3, 1, 1)]
void main(uint id : SV_GroupIndex) {
  Queues[id % 2].Append(7 + id % 2);
  // expect Queues[0]: i32 7 7
  // expect Queues[1]: i32 8 0
  // expect Queues[0].counter: u32 2
  // expect Queues[1].counter: u32 1
}
