// The second head leaves the definition a static member's, and not a method's.
template <typename T>
struct S {
  static const T kOne;
  T get();
};
template <typename T>
template <typename U>
const U S<U>::kOne = 1;
template <typename T>
T S<T>::get() { return kOne + 1; }

RWStructuredBuffer<int> Out;

[numthreads(1, 1, 1)]
void main() {
  S<int> s;
  Out[0] = s.get();  // expect Out: i32 2
}
