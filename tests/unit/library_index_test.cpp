#include "sema/library_index.h"

#include <boost/test/unit_test.hpp>
#include <string>

namespace {

constexpr const char* kLibrary = R"(// Mentions unused;
static const int kTable[2] = {
    1, 2};
struct Pair {
  int a;
};

int unused() { return 0; }
int pick(int i) { return kTable[i]; }
int pick(Pair p) { return p.a; }
template <typename T>
T twice(T x) {
  // Not the end;
  return x + pick(x);
}
int last(int i) { return twice(((Pair)pick(i)).a); }
)";

/// The start of each, which then counts as checked.
std::string load(refract::sema::LibraryIndex& index, const char* name) {
  std::string starts;
  for (auto* declaration : index.needed_for(name)) {
    starts += std::string(declaration->text.substr(0, 10)) + "|";
    declaration->is_checked = true;
  }
  return starts;
}

}  // namespace

BOOST_AUTO_TEST_CASE(a_library_gives_only_what_a_name_needs) {
  refract::Arena arena;
  refract::sema::LibraryIndex index(arena, kLibrary);
  BOOST_TEST(load(index, "twice") == "static con|struct Pai|int pick(i|int pick(P|template <|");
  BOOST_TEST(load(index, "twice") == "");
  BOOST_TEST(load(index, "last") == "struct Pai|template <|int last(i|");
}
