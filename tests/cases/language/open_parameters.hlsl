// An array parameter with no length, and one of an interface's type, take on their arguments' types.
RWStructuredBuffer<int> Out;

int sum(int values[], int count);
int sum_twice(int values[], int count) { return 2 * sum(values, count); }
void clear_last(inout int values[], int count) { values[count - 1] = 0; }

interface Light { int power(); };
interface Dimmed : Light { int level(); };
class Lamp : Light { int watts; int power() { return watts; } };
class Candle : Dimmed { int power() { return 1; } int level() { return 5; } };
int shine(Light light, int times = 2) { return light.power() * times; }
int glow(Dimmed light) { return shine(light) + light.power() + light.level(); }

[numthreads(1, 1, 1)]
void main() {
  int two[] = {1, 2};
  int three[] = {3, 4, 5};
  Out[0] = sum(two, 2) * 100 + sum_twice(three, 3);  // expect Out: i32 324
  clear_last(three, 3);
  Out[1] = sum(three, 3);  // expect Out: 7
  Lamp lamp = {40};
  Candle candle;
  Out[2] = shine(lamp) + glow(candle);  // expect Out: 88
}

int sum(int values[], int count) {
  int total = 0;
  for (int i = 0; i < count; ++i) total += values[i];
  return total;
}
