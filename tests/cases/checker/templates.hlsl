template <typename T, int N>
struct Row {
  T cells[N];
};
Row<float> short_of_arguments;  // error: [template-arguments]

template <typename T>
T third(T value) {
  return value.z;  // error: 'z' is not a component of 'float2'
}
float2 use(float2 uv) {
  return third(uv);  // note: in the instance 'third<float2>' that is called here
}

template <>
int third<int>(int a, int b) { return 0; }  // error: [no-such-template]

template <int N>
struct Endless {
  static const int value = Endless<N + 1>::value;  // error: [instantiation-depth]
};
static const int never = Endless<0>::value;

struct Plain {
  typedef int Member;
  template <typename T>
  static const int zero = 0;
};
template <typename T>
struct Holder {
  typename T::template Member<int> first;  // error: [not-a-template]
  typename T::zero second;                 // error: [not-a-type]
};
Holder<Plain> holder;
