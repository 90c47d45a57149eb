struct Job { float3 at; uint id; };
ConsumeStructuredBuffer<Job> Waiting;  // buffer Waiting: f32 1 2 3 u32 4, f32 5 6 7 u32 8
                                       // buffer Waiting.counter: u32 2
AppendStructuredBuffer<Job> Done;      // buffer Done.counter: u32 1
RWStructuredBuffer<uint> Out;          // buffer Out.counter: u32 10

[numthreads(1, 1, 1)]
void main() {
  Done.Append(Waiting.Consume());   // expect Done: u32 4*0, f32 5 6 7 u32 8
  Done.Append((Job)0);              // Past the end, so only the counter changes.
  Out[0] = Out.IncrementCounter();  // expect Out: u32 10
  Out[1] = Out.IncrementCounter();  // expect Out: 11
  Out[2] = Out.DecrementCounter();  // expect Out: 11
  // expect Waiting.counter: u32 1
  // expect Done.counter: u32 3
  // expect Out.counter: u32 11
}
