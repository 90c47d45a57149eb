// variant: -O2
// except: glsl-es300 glsl-330
StructuredBuffer<uint> In;  // buffer In: u32 0 1 3
RWStructuredBuffer<int> A;  // buffer A: i32 1 0
RWStructuredBuffer<int> B;  // buffer B: i32 10 0 0
RWStructuredBuffer<int> Out;
static RWStructuredBuffer<int> Current;

struct Holder {
  int bias;
  RWStructuredBuffer<int> numbers;
};

RWStructuredBuffer<int> pick(uint which) {
  if (which == 0) return A;
  return B;
}
int first_of(Holder holder) { return holder.numbers[0] + holder.bias; }
int current() { return Current[0]; }

[numthreads(1, 1, 1)]
void main() {
  Out[0] = pick(In[0])[0];  // expect Out: i32 1
  Holder holder = {100, pick(In[1])};
  Out[1] = first_of(holder);  // expect Out: 110

  RWStructuredBuffer<int> list[2] = {B, A};
  uint count, stride;
  list[In[0]].GetDimensions(count, stride);
  Out[2] = count;  // expect Out: 3

  // The loop's later rounds see what its first assigns.
  RWStructuredBuffer<int> target = A;
  for (uint i = 0; i < In[2]; ++i) {
    InterlockedAdd(target[1], 5);
    if (i > 0) continue;
    target = B;
  }
  // expect A: i32 1 5
  // expect B: i32 10 10 0

  Current = A;
  Out[3] = current();  // expect Out: 1
  Current = B;
  Out[4] = current();  // expect Out: 10
}
