// What libstdc++'s headers call, for a program that is linked against musl: the system's libstdc++ needs
// glibc. Only a bug can reach any of these but `new` and `delete`, which fmt uses for very long numbers.

#include <cstdlib>
#include <new>

// NOLINTBEGIN(bugprone-reserved-identifier,readability-identifier-naming): libstdc++ chose the names.
extern "C" void __cxa_pure_virtual() { std::abort(); }

namespace std {
void __throw_bad_alloc() { abort(); }
void __throw_bad_array_new_length() { abort(); }
void __throw_length_error(const char* /*message*/) { abort(); }
void __throw_out_of_range_fmt(const char* /*format*/, ...) { abort(); }
}  // namespace std
// NOLINTEND(bugprone-reserved-identifier,readability-identifier-naming)

void* operator new(std::size_t size) {
  void* block = std::malloc(size);
  if (!block) std::abort();
  return block;
}

void operator delete(void* block) noexcept { std::free(block); }
void operator delete(void* block, std::size_t /*size*/) noexcept { std::free(block); }
