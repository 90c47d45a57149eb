#include <algorithm>
#include <atomic>
#include <boost/test/unit_test.hpp>
#include <cstdlib>
#include <thread>

#include "include/refract.hpp"

namespace {

constexpr std::string_view kShader = R"(
RWStructuredBuffer<double> Out;
[shader("compute")] [numthreads(1, 1, 1)] void main() { Out[0] *= SCALE; }
)";

refract::Result compile_with(const std::string& scale) {
  return refract::compile({"a.hlsl", "-DSCALE=" + scale},
                          [](std::string_view) { return std::string(kShader); });
}

/// Counts what is outstanding, and refuses once `blocks_left` runs out.
struct Heap {
  std::atomic<int> blocks_left = 1 << 30;
  std::atomic<size_t> outstanding = 0;
  std::atomic<size_t> peak = 0;

  refract::Result compile(std::vector<const char*> arguments, size_t cap = 0) {
    refract_job job{arguments.data(), arguments.size(), {kShader.data(), kShader.size()}};
    job.memory_cap = cap;
    job.allocator_context = this;
    job.allocate = [](void* context, size_t size) -> void* {
      Heap& heap = *static_cast<Heap*>(context);
      if (heap.blocks_left-- <= 0) return nullptr;
      heap.peak = std::max(heap.peak.load(), heap.outstanding += size);
      return std::malloc(size);
    };
    job.release = [](void* context, void* block, size_t size) {
      static_cast<Heap*>(context)->outstanding -= size;
      std::free(block);
    };
    job.parallel_for = [](void*, size_t count, void (*task)(void*, size_t), void* context) {
      std::vector<std::thread> threads;
      for (size_t i = 0; i < count; ++i) threads.emplace_back(task, context, i);
      for (std::thread& thread : threads) thread.join();
    };
    return refract::Result(refract_compile(&job));
  }
};

BOOST_AUTO_TEST_SUITE(api)

BOOST_AUTO_TEST_CASE(an_error_comes_with_its_place_and_no_output) {
  const refract::Result result = compile_with("nothing");
  BOOST_TEST(result.status() == REFRACT_SHADER_ERROR);
  BOOST_TEST(result.outputs().empty());
  BOOST_TEST_REQUIRE(!result.diagnostics().empty());
  BOOST_TEST(result.diagnostics()[0].file == "a.hlsl");
  BOOST_TEST(result.diagnostics()[0].line == 3U);
  BOOST_TEST(result.messages().starts_with("a.hlsl:3:"));
}

BOOST_AUTO_TEST_CASE(threads_get_the_same_bytes) {
  const std::string expected(compile_with("3").text());
  BOOST_TEST(expected.find("@compute") != std::string::npos);
  std::vector<std::string> texts(8);
  std::vector<std::thread> threads;
  for (std::string& text : texts) threads.emplace_back([&text] { text = compile_with("3").text(); });
  for (std::thread& thread : threads) thread.join();
  for (const std::string& text : texts) BOOST_TEST(text == expected);
}

BOOST_AUTO_TEST_CASE(variants_on_threads_get_the_same_bytes_for_every_target) {
  const auto compile = [](Heap& heap, const char* scale) {
    return heap.compile({"a.hlsl", "-Fo", "a", "-O2", "--target=wgsl", "--target=glsl-es310", "--target=msl",
                         "--reflect=a.json", "--emit-bindings=a.ts", scale});
  };
  Heap heap;
  const refract::Result alone = compile(heap, "-DSCALE=3");
  const refract::Result together = compile(heap, "--variant=SCALE=3,4,5,6,7,8");
  BOOST_TEST_REQUIRE(alone.outputs().size() == 5U);
  for (const refract_output& wanted : alone.outputs()) {
    const auto is_same = [&](const refract_output& output) {
      return std::string_view(output.text.data) == wanted.text.data;
    };
    BOOST_TEST(std::ranges::any_of(together.outputs(), is_same));
  }
}

BOOST_AUTO_TEST_CASE(any_refused_allocation_is_an_error_that_leaks_nothing) {
  for (const char* scale : {"-DSCALE=3", "--variant=SCALE=3,4,5"}) {
    int allowed = 0;
    for (refract_status status = REFRACT_OUT_OF_MEMORY; status != REFRACT_OK; ++allowed) {
      Heap heap{allowed};
      status = heap.compile({"a.hlsl", "-Fo", "a.wgsl", scale}).status();
      BOOST_TEST_REQUIRE((status == REFRACT_OK || status == REFRACT_OUT_OF_MEMORY));
      BOOST_TEST(heap.outstanding == 0U);
    }
    BOOST_TEST(allowed > 2);
  }
}

BOOST_AUTO_TEST_CASE(the_cap_is_never_passed) {
  size_t cap = 1;
  for (refract_status status = REFRACT_OUT_OF_MEMORY; status != REFRACT_OK; cap += cap / 8 + 50) {
    Heap heap;
    status = heap.compile({"a.hlsl", "-DSCALE=3"}, cap).status();
    BOOST_TEST_REQUIRE((status == REFRACT_OK || status == REFRACT_OUT_OF_MEMORY));
    BOOST_TEST(heap.peak <= cap);
    BOOST_TEST(heap.outstanding == 0U);
  }
  BOOST_TEST(cap > 10000U);
}

BOOST_AUTO_TEST_CASE(the_manuals_example_compiles) {
  const auto read_asset = [](std::string_view) { return std::string("[shader(\"pixel\")] void f() {}"); };
  const refract::Result result = refract::compile({"sprite.hlsl", "--target", "msl"}, read_asset);
  const std::string_view shown = result ? result.text() : result.messages();
  BOOST_TEST(shown.find("fragment void f(") != std::string_view::npos);
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace
