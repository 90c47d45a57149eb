template <typename T> T inner(T x) { return x.missing; }  // error: 'missing' is not a component of 'int'
template <typename T> struct Outer {
  T get(T x) { return inner(x); }  // note: in the instance 'inner<int>' that is called here
};

[numthreads(1, 1, 1)]
void main() {
  Outer<int> outer;
  outer.get(1);  // note: in the instance 'Outer<int>::get' that is called here
}
