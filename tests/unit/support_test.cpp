#include <boost/test/unit_test.hpp>
#include <cstdlib>
#include <map>
#include <random>
#include <string>
#include <vector>

#include "support/context.h"

namespace refract {
namespace {

/// Counts what is outstanding, and refuses once `chunks_left` runs out.
#ifdef REFRACT_POISONS_ARENAS
constexpr bool kPoisonsArenas = true;
#else
constexpr bool kPoisonsArenas = false;
#endif

struct CountingAllocator {
  size_t outstanding = 0;
  int chunks_left = 1000;

  Allocator allocator() {
    return {.allocate = [](void* context, size_t size) -> void* {
              auto& self = *static_cast<CountingAllocator*>(context);
              if (self.chunks_left-- <= 0) return nullptr;
              self.outstanding += size;
              return std::malloc(size);
            },
            .release =
                [](void* context, void* block, size_t size) {
                  static_cast<CountingAllocator*>(context)->outstanding -= size;
                  std::free(block);
                },
            .context = this};
  }
};

bool runs_out(Arena& arena, size_t block_size, int blocks) {
  return !arena.try_to([&] {
    for (int i = 0; i < blocks; ++i) arena.allocate(block_size);
  });
}

string_view suggest(string_view written, List<string_view> candidates) {
  Suggestion suggestion(written);
  for (const string_view candidate : candidates) suggestion.consider(candidate);
  return suggestion.best();
}

constexpr Error<1> kSampleError{"sample-error", "bad {}"};
constexpr Warning<> kSampleWarning{"sample-warning", "odd"};

BOOST_AUTO_TEST_SUITE(support)

BOOST_AUTO_TEST_CASE(arena_blocks_are_aligned_and_disjoint) {
  Arena arena;
  std::mt19937 random(1);
  std::vector<std::span<u8>> blocks;
  for (int i = 0; i < 500; ++i) {
    const size_t size = 1 + random() % (i % 50 == 0 ? 200000 : 300);
    blocks.emplace_back(static_cast<u8*>(std::memset(arena.allocate(size), i, size)), size);
  }
  for (size_t i = 0; i < blocks.size(); ++i) {
    BOOST_TEST(reinterpret_cast<std::uintptr_t>(blocks[i].data()) % Arena::kAlignment == 0U);
    BOOST_TEST(blocks[i].front() == static_cast<u8>(i));
    BOOST_TEST(blocks[i].back() == static_cast<u8>(i));
  }
}

BOOST_AUTO_TEST_CASE(arena_jumps_at_its_cap_and_returns_every_chunk) {
  CountingAllocator counter;
  {
    Arena arena(counter.allocator(), 100000);
    BOOST_TEST(!runs_out(arena, 1000, 90));
    BOOST_TEST(runs_out(arena, 1000, 20));
    BOOST_TEST(counter.outstanding <= 100000U);
  }
  BOOST_TEST(counter.outstanding == 0U);
}

BOOST_AUTO_TEST_CASE(arena_jumps_when_the_allocator_refuses_or_the_size_is_absurd) {
  CountingAllocator counter{.chunks_left = 1};
  Arena refused(counter.allocator());
  BOOST_TEST(runs_out(refused, 50000, 3));
  Arena unlimited;
  BOOST_TEST(runs_out(unlimited, SIZE_MAX, 1));
}

BOOST_AUTO_TEST_CASE(scratch_memory_comes_from_the_lender_and_goes_back_to_it) {
  CountingAllocator counter;
  {
    Arena arena(counter.allocator());
    const string_view kept = arena.copy(string_view("kept"));
    const auto fill = [](Arena& scratch) {
      for (int i = 0; i < 1000; ++i) std::memset(scratch.allocate(1000), 1, 1000);
    };
    arena.with_scratch(fill);
    const size_t after_first = counter.outstanding;
    BOOST_TEST(after_first >= 1000000U);
    arena.with_scratch(fill);
    // Under AddressSanitizer nothing is used twice.
    BOOST_TEST(counter.outstanding < after_first * (kPoisonsArenas ? 2 : 1) + 200000);
    BOOST_TEST(kept == "kept");
  }
  BOOST_TEST(counter.outstanding == 0U);
}

BOOST_AUTO_TEST_CASE(vec_agrees_with_std_vector) {
  Arena arena;
  Vec<u32> actual(arena);
  std::vector<u32> expected;
  std::mt19937 random(2);
  for (u32 step = 0; step < 3000; ++step) {
    if (random() % 4 == 0 && !expected.empty()) {
      BOOST_TEST(actual.pop() == expected.back());
      expected.pop_back();
    } else {
      const u32 index = random() % (actual.size() + 1);
      actual.insert(index, step);
      expected.insert(expected.begin() + index, step);
    }
  }
  const auto is_odd = [](u32 value) { return value % 2 == 1; };
  actual.remove_if(is_odd);
  std::erase_if(expected, is_odd);
  BOOST_CHECK_EQUAL_COLLECTIONS(actual.begin(), actual.end(), expected.begin(), expected.end());
}

BOOST_AUTO_TEST_CASE(map_agrees_with_std_map) {
  Arena arena;
  Map<u64, u32> actual(arena);
  std::map<u64, u32> expected;
  std::mt19937 random(3);
  for (u32 step = 1; step < 3000; ++step) {
    const u64 key = u64{random() % 1000} << 32;
    BOOST_TEST(actual.get(key) == expected[key]);
    actual[key] = expected[key] = step;
  }
  BOOST_TEST(actual.size() == expected.size());
  BOOST_TEST(!actual.contains(1));
}

BOOST_AUTO_TEST_CASE(names_keep_their_identity_as_the_table_grows) {
  Arena arena;
  Names names(arena);
  const Name first = names.intern("first");
  for (u32 i = 1; i <= 2000; ++i) BOOST_TEST(names.intern(std::to_string(i)).id() == i);
  BOOST_CHECK(names.intern("first") == first);
  BOOST_TEST(first.text() == "first");
}

BOOST_AUTO_TEST_CASE(text_formats_past_its_capacity) {
  Arena arena;
  const std::string wide(500, 'x');
  BOOST_TEST(format(arena, "{} {:#x} {} {}", -3, 255U, 0.1F, string_view(wide)) == "-3 0xff 0.1 " + wide);
  BOOST_TEST((Text(arena) << "n" << '=' << UINT64_MAX).view() == "n=18446744073709551615");
}

BOOST_AUTO_TEST_CASE(suggestions_are_near_or_absent) {
  BOOST_TEST(suggest("lenght", {"lerp", "length"}) == "length");
  BOOST_TEST(suggest("SATURATE", {"saturate"}) == "saturate");
  BOOST_TEST(suggest("colour", {"normal", "depth"}).empty());
}

BOOST_AUTO_TEST_CASE(diagnostics_drop_repeats_and_carry_context) {
  Arena arena;
  Diagnostics diagnostics(arena);
  diagnostics.push_context({Loc{9}, "in here"});
  diagnostics.report(Loc{1}, kSampleError, "x");
  diagnostics.report(Loc{1}, kSampleError, "x");
  BOOST_TEST_REQUIRE(diagnostics.all().size() == 1U);
  BOOST_TEST(diagnostics.all()[0]->message == "bad x");
  BOOST_TEST(diagnostics.all()[0]->notes[0].message == "in here");
}

BOOST_AUTO_TEST_CASE(warnings_fail_a_compile_only_on_request) {
  Arena arena;
  Diagnostics diagnostics(arena);
  diagnostics.report(Loc{1}, kSampleWarning);
  BOOST_TEST(!diagnostics.has_errors());
  diagnostics.treat_warnings_as_errors();
  diagnostics.report(Loc{2}, kSampleWarning);
  BOOST_TEST(diagnostics.has_errors());
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace
}  // namespace refract
