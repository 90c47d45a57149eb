struct Scale {
  float factor;
  template <typename T> T operator()(int x) { return (T)(x * factor); }
  template <int N> float operator[](int x) { return x * factor + N; }
  template <typename T> T operator<(int x) { return (T)(factor < x); }
};
RWStructuredBuffer<float> Out;

[numthreads(1, 1, 1)]
void main() {
  Scale half_of = {0.5};
  Out[0] = half_of.operator()<int>(3);
  Out[1] = half_of.operator()<float>(3);
  Out[2] = half_of.operator[]<10>(3);
  Out[3] = half_of.operator< <uint>(3);
  // expect Out: f32 1 1.5 11.5 1
}
