RWStructuredBuffer<float> Out;

struct Sample { typedef int Count; static const int kTaps = 3; float2 uv; };

template <typename T> T declval() { return T::never_checked; }
template <typename T> struct Void { typedef void type; };
template <typename T, typename = void> struct HasUv { static const bool value = false; };
template <typename T> struct HasUv<T, typename Void<decltype(declval<T>().uv)>::type> { static const bool value = true; };

// An element's type is a reference, which only a specialization can tell from a value's.
static float table[1];
template <typename T> struct IsPlain { static const bool value = false; };
template <> struct IsPlain<float> { static const bool value = true; };
int fill(out float x) { x = 1; return 0; }

[numthreads(1, 1, 1)]
void main() {
  int n = 1;
  __decltype(n) whole = 2.5;
  decltype(n++ * 0.5f) real = 2.5;
  Out[0] = whole + real + n;  // expect Out: f32 5.5
  Out[1] = (decltype(n))7.5 + decltype(n)(1.5);  // expect Out: 8
  Sample s;
  decltype(s)::Count count = decltype(s)::kTaps;
  Out[2] = count + sizeof(Sample::uv);  // expect Out: 11
  Out[3] = HasUv<Sample>::value * 10 + HasUv<int>::value;  // expect Out: 10
  decltype(fill(declval<float>())) plain = IsPlain<decltype(real)>::value;
  Out[4] = plain * 10 + IsPlain<decltype(table[0])>::value;  // expect Out: 10
}
