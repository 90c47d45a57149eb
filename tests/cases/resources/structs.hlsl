// except: glsl-es300 glsl-330
// wgsl lacks: switch
struct Scaled {
  StructuredBuffer<int> numbers;
  int scale;

  int at(uint i) { return numbers[i] * scale; }
  void double_up() { scale *= 2; }
};
struct Pair {
  Scaled left;
  Scaled right;
};
struct Declared {
  StructuredBuffer<int> first;
  StructuredBuffer<int> second;
};

// buffer Inputs.first: i32 1 2
// buffer Inputs.second: i32 10 20
Declared Inputs;
RWStructuredBuffer<int> Out;
static StructuredBuffer<int> Current;

int current() { return Current[1]; }

[numthreads(1, 1, 1)]
void main() {
  Pair pair = {Inputs.first, 3, Inputs.second, 5};
  pair.right.double_up();
  Out[0] = pair.left.at(1);   // expect Out: i32 6
  Out[1] = pair.right.at(0);  // expect Out: 100
  Current = pair.right.numbers;
  Out[2] = current();         // expect Out: 20
}
