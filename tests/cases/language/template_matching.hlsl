// Which specialization or overload of a template a use means.
RWStructuredBuffer<int> Out;

template <typename T> struct Box { T value; };

template <typename T> struct Kind { static const int id = 0; };
template <typename T> struct Kind<Box<Box<T> > > { static const int id = 2; };
template <typename T> struct Kind<Box<T> > { static const int id = 1; };
template <typename T> struct Kind<const T> { static const int id = 3; };
template <typename T> struct Kind<volatile T> { static const int id = 4; };

template <typename T, typename U = void> struct Pair { static const int id = 0; };
template <typename T> struct Pair<Box<T> > { static const int id = 1; };

template <typename T> int depth(Box<T> box) { return 1; }
template <typename T> int depth(Box<Box<T> > box) { return 2; }

template <typename T> using Triple = vector<T, 3>;
template <typename T> T last(Triple<T> v) { return v.z; }

template <typename T> struct Width { int get(); };
template <typename T> struct Width<vector<T, 2> > { int get(); };
template <typename T> int Width<T>::get() { return 1; }
template <typename T> int Width<vector<T, 2> >::get() { return 2; }

template <template <typename> class Holder, typename T> struct Twice { Holder<T> first, second; };
template <template <typename> class Holder, typename T> T unwrap(Holder<T> holder) { return holder.value; }
template <template <typename, int> class Shape = vector> Shape<int, 2> sevens() { return 7; }
template <template <typename> class Resource> int first_of(Resource<int> resource) { return resource[0]; }

namespace traits { template <typename T> struct Size { static const int value = 0; }; }
template <> struct traits::Size<float> { static const int value = 4; };

struct Maths { template <typename T> static T next(T x, T step = 1); };
template <typename U> U Maths::next(U x, U step) { return x + step; }

template <typename T> int width(vector<T, 2> v) { return 1; }
template <typename T> int width(T v) { return 0; }
template <> int width(int2 v) { return 2; }

template <typename T> struct Caster { template <typename U> int tag(U u) { return 1; } };
template <> template <typename U> int Caster<int>::tag(U u) { return 2; }

template <typename T> struct List { struct Node; struct Cursor { int stride(); }; };
template <typename U> struct List<U>::Node { U value; };
template <typename U> int List<U>::Cursor::stride() { return sizeof(U); }

[numthreads(1, 1, 1)]
void main() {
  Out[0] = Kind<Box<Box<int> > >::id * 10 + Kind<Box<int> >::id;  // expect Out: i32 21
  Out[1] = Kind<int>::id * 100 + Kind<const int>::id * 10 + Kind<volatile int>::id;  // expect Out: 34
  Out[2] = Pair<Box<int> >::id * 10 + Pair<Box<int>, float>::id;  // expect Out: 10
  Box<Box<int> > nested = {5};
  Out[3] = depth(nested) * 10 + depth(nested.value);  // expect Out: 21
  Out[4] = last(int3(4, 5, 6));  // expect Out: 6
  Width<int> one;
  Width<int2> two;
  Out[5] = one.get() * 10 + two.get();  // expect Out: 12
  Twice<Box, int> both = {3, 4};
  Out[6] = unwrap(both.first) * 10 + unwrap(both.second);  // expect Out: 34
  Out[7] = sevens().y + first_of<RWStructuredBuffer>(Out);  // expect Out: 28
  Out[8] = traits::Size<float>::value * 10 + Maths::next(2);  // expect Out: 43
  Caster<int> special;
  Caster<float> plain;
  Out[9] = width(int2(0, 0)) * 100 + special.tag(0) * 10 + plain.tag(0);  // expect Out: 221
  List<int2>::Node node = {1, 2};
  List<int2>::Cursor cursor;
  Out[10] = node.value.y * 10 + cursor.stride();  // expect Out: 28
}
