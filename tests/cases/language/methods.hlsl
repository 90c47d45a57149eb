struct Counter {
  int count;
  static const int kStep = 2;
  void bump() { advance(kStep); }
  void advance(int by);
  int doubled() const { return 2 * this.count; }
  Counter operator+(Counter other) {
    Counter sum = {count + other.count};
    return sum;
  }
  int operator[](int scale) { return count * scale; }
};
void Counter::advance(int by) { count += by; }

struct Timer : Counter {
  int limit;
  bool tick() {
    bump();
    return count >= limit;
  }
};

namespace outer {
enum class Mode : uint { Off, On = 4, Both };
namespace inner {
int weigh(Mode mode) { return (int)mode; }
}
}
using namespace outer::inner;

void reset(inout Counter counter) { counter.count = 7; }

RWStructuredBuffer<Timer> Timers;  // buffer Timers: i32 1 3, 10 0
RWStructuredBuffer<int> Out;

[numthreads(1, 1, 1)]
void main() {
  Out[0] = Timers[0].tick();  // expect Out: i32 1
  // expect Timers: i32 3 3, 10 0
  Timer copies[2] = {Timers[0], Timers[1]};
  copies[1].bump();
  Out[1] = copies[1].doubled();            // expect Out: 24
  Out[2] = (copies[0] + copies[1])[2];     // expect Out: 30
  Out[3] = weigh(outer::Mode::Both);       // expect Out: 5
  reset(copies[0]);
  Out[4] = copies[0].count * 10 + copies[0].limit;  // expect Out: 73
}
