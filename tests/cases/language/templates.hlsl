StructuredBuffer<int> In;  // buffer In: i32 2 3
RWStructuredBuffer<int> Out;

template <typename T, int N>
T sum(vector<T, N> v) {
  T total = 0;
  for (int i = 0; i < N; ++i) total += v[i];
  return total;
}

template <int N>
int factorial() { return N * factorial<N - 1>(); }
template <>
int factorial<0>() { return 1; }

template <typename T, uint Capacity = 4>
struct Stack {
  T items[Capacity];
  uint size;
  static const T kEmpty;
  void push(T item);
  T top() { return size ? items[size - 1] : kEmpty; }
};
template <typename T, uint Capacity>
void Stack<T, Capacity>::push(T item) { items[size++] = item; }
template <typename T, uint Capacity>
const T Stack<T, Capacity>::kEmpty = -1;

template <bool Condition, typename T = void>
struct enable_if {};
template <typename T>
struct enable_if<true, T> {
  typedef T type;
};
template <typename A, typename B>
static const bool is_same = false;
template <typename T>
static const bool is_same<T, T> = true;

template <typename T>
typename enable_if<is_same<T, float>, int>::type rank(T x) { return 10; }
template <typename T>
typename enable_if<!is_same<T, float>, int>::type rank(T x) { return 20; }

template <typename T>
using Pair = vector<T, 2>;

[numthreads(1, 1, 1)]
void main() {
  Pair<int> pair = int2(In[0], In[1]);
  Out[0] = sum(pair);       // expect Out: i32 5
  Out[1] = factorial<5>();  // expect Out: 120
  Stack<int> stack = (Stack<int>)0;
  Out[2] = stack.top();  // expect Out: -1
  stack.push(In[1]);
  Out[3] = stack.top();              // expect Out: 3
  Out[4] = rank(1.5) + 2 * rank(1);  // expect Out: 50
}
