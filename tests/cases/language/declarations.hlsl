// Things that are declared in one place and completed in another.
RWStructuredBuffer<int> Out;

typedef struct NodeTag Node;
struct NodeTag { int value; };

struct Outer { struct Inner; typedef int Word; static const int kTable[]; };
struct Outer::Inner { Word value; };
const int Outer::kTable[] = {4, 5};

namespace a::b { static const int kDeep = 6; }

int digits(int tens, int units = 2);
int digits(int tens = 1, int units);
int digits(int tens, int units) { return tens * 10 + units; }

struct Flags { uint low : 3; };

int read(struct Late late);
struct Late { int value; };
int read(Late late) { return late.value; }

// The members hide the outer names even above their declarations.
struct Shadowing { int get() { Node = 3; return digits(a, 0) + Node; } int a; int Node; };

enum class Mode : uint;
__inline int number(Mode mode) { return (int)mode; }
enum class Mode : uint { Fast = 9 };

struct Padded { int first; struct { int second, third; }; int last; };

[numthreads(1, 1, 1)]
void main() {
  Node node = {2};
  Outer::Inner inner = {3};
  Out[0] = digits(node.value, inner.value);  // expect Out: i32 23
  Out[1] = digits(Outer::kTable[1], a::b::kDeep);  // expect Out: 56
  int later();
  Out[2] = digits() + later();  // expect Out: 112
  Flags flags = {7};
  Out[3] = ++flags.low;  // expect Out: 0
  Late late = {8};
  Shadowing shadowing = {4, 0};
  Out[4] = read(late) * 100 + shadowing.get();  // expect Out: 843
  RayDesc ray = {1, 2, 3, 4, 5, 6, 7, 8};
  Out[5] = digits(ray.TMin, ray.Direction.z);  // expect Out: 47
  Padded padded = {1, 2, 3, 4};
  padded.third += number(Mode::Fast);
  Out[6] = padded.third * 100 + digits(padded.second, padded.last);  // expect Out: 1224
}

int later() { return 100; }
