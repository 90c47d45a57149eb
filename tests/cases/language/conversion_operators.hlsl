RWStructuredBuffer<float> Out;

struct Fixed {
  int raw;
  operator float() { return raw / 4.0; }
  operator int() const { return raw >> 2; }
  explicit operator bool() { return raw > 100; }
};

struct Any { template <typename T> operator T() { return (T)9; } };

float twice(float x) { return 2 * x; }

[numthreads(1, 1, 1)]
void main() {
  Fixed value = {10};
  Out[0] = (float)value;  // expect Out: f32 2.5
  Out[1] = (int)value;  // expect Out: 2
  Out[2] = twice(value);  // expect Out: 5
  Out[3] = value ? 1 : 7;  // expect Out: 7
  Any anything;
  Fixed nine = anything;
  Out[4] = nine;  // expect Out: 2.25
}
