template <typename T, typename T> struct Twice {};  // error: already has a parameter 'T' [repeated-template-parameter]

template <typename T, typename U> struct Pair {};
template <typename T> struct Pair<T, int> {};  // note: this is one
template <typename T> struct Pair<int, T> {};  // note: this is another
static Pair<int, int> either;  // error: has several specializations that fit equally well

template <template <typename> class Holder> struct Wrapper {};
static Wrapper<int> not_a_template;  // error: 'Wrapper' does not take these arguments
static Pair<Wrapper, int> not_a_type;  // error: 'Pair' does not take these arguments

template <typename T> struct Box { int size(); };
template <typename T> float Box<T>::size() { return 1; }  // error: [result-differs]

[numthreads(1, 1, 1)]
void main() {
  Box<int> box;
  box.size();
}
