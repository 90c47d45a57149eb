// An instance's parts are checked only when they are needed, and see the names that the template saw.
RWStructuredBuffer<int> Out;
StructuredBuffer<int> In;  // buffer In: i32 6

template <typename T> struct NeedsMember { typename T::type field; };
template <bool kFirst, typename A, typename B> struct Choose { typedef A type; };
typedef NeedsMember<int> NeverUsed;

template <typename T> struct Partly {
  static const int broken = T::missing;
  struct Inner { typename T::missing field; };
  static const int sound = 2;
  static int get(T x = T::missing) { return x; }
};

template <int N> struct Counter {
  int value;
  Counter<N + 1> next() { Counter<N + 1> result = {value + N}; return result; }
};

template <typename Derived> struct Shape { int corners() { return Derived::kCorners; } };
struct Square : Shape<Square> { static const int kCorners = 4; };

int pick(float x) { return 1; }
template <typename T> int pick_early(T x) { return pick(x); }
int pick(int x) { return 2; }

static const int kLimit = 1;
template <typename T> struct Limited { static const int kLimit = 2; };
template <typename T> struct Reader : Limited<T> { int limit() { return kLimit; } };

template <typename T> struct Loaded { static T value; };
template <typename T> T Loaded<T>::value = In[0];
static int doubled = 2 * Loaded<int>::value;

namespace library {
namespace detail { template <typename T> struct Absolute { static T of(T x) { return abs(x) + kLimit; } }; }
static const int kLimit = 50;
template <typename T> T abs(T x) { return detail::Absolute<T>::of(x); }
enum Level { High = 3 };
int rank(Level level) { return level; }
}

[numthreads(1, 1, 1)]
void main() {
  Choose<true, int, NeedsMember<float> >::type chosen = 1;
  Out[0] = chosen * 100 + Partly<int>::sound * 10 + Partly<int>::get(3);  // expect Out: i32 123
  Counter<1> counter = {0};
  Out[1] = counter.next().next().value;  // expect Out: 3
  Square square;
  Out[2] = square.corners();  // expect Out: 4
  Reader<int> reader;
  Out[3] = pick_early(In[0]) * 10 + reader.limit();  // expect Out: 11
  Out[4] = doubled;  // expect Out: 12
  Out[5] = library::abs(int2(-4, 0)).x * 10 + rank(library::High);  // expect Out: 53
}
