#include <sanitizer/asan_interface.h>

#include <boost/test/unit_test.hpp>

#include "support/arena.h"

BOOST_AUTO_TEST_CASE(the_sanitizer_sees_the_end_of_each_block_of_an_arena) {
  refract::Arena arena;
  for (const size_t size : {5, 8, 1'000'000, 3}) {
    const char* block = static_cast<char*>(arena.allocate(size));
    arena.allocate(1);
    BOOST_TEST(!__asan_address_is_poisoned(block + size - 1));
    BOOST_TEST(__asan_address_is_poisoned(block + size));
  }
}
