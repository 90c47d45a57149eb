// A libFuzzer target. REFRACT_FUZZ chooses what reads the input: `preprocessor`, `ir`, or else a whole
// compile. The input's last two bytes choose the options, which REFRACT_FUZZ_SHOW=1 prints.
#include <cstdio>
#include <cstdlib>
#include <string_view>
#include <vector>

#include "include/refract.h"
#include "tests/fuzz/input.h"

namespace {

using Arguments = std::vector<const char*>;

constexpr size_t kMemoryCap = size_t{512} << 20;

/// Spends a number on one choice after another.
struct Chooser {
  size_t number;
  Arguments arguments;

  void add_one_of(std::initializer_list<Arguments> choices) {
    const Arguments& chosen = choices.begin()[number % choices.size()];
    number /= choices.size();
    arguments.insert(arguments.end(), chosen.begin(), chosen.end());
  }
};

Arguments compile_arguments(std::string_view source, size_t number) {
  Chooser chooser{number, {"fuzz.hlsl", "--verify-ir", "--reflect=out.json", "-Fo", "out"}};
  chooser.add_one_of({{"--target=wgsl"},
                      {"--target=msl"},
                      {"--target=glsl-450"},
                      {"--target=wgsl", "--minify"},
                      {"--target=glsl-es310"},
                      {"--target=glsl-es300"},
                      {"--target=glsl-330", "--loose-uniforms"}});
  chooser.add_one_of({{"-O1"}, {"-O2"}, {"-O2", "-Gis"}, {"-O1", "-Zi"}, {"-Od"}});
  chooser.add_one_of({{"-enable-16bit-types"}, {}, {"-HV", "2018"}, {"-HV", "202x", "-enable-16bit-types"}});
  chooser.add_one_of({{},
                      {"--layout=vulkan"},
                      {"-fvk-use-scalar-layout", "-Zpr"},
                      {"--waves=single", "--bounds=unchecked"},
                      {"--keep-unused", "--emit-bindings=out.ts", "--emit-bindings=out.h"}});
  if (source.find("[shader(") == std::string_view::npos) {
    const bool is_compute = source.find("numthreads") != std::string_view::npos;
    if (is_compute) chooser.add_one_of({{"-Tcs_6_6"}});
    if (!is_compute) chooser.add_one_of({{"-Tps_6_6"}, {"-Tvs_6_6"}});
  }
  return chooser.arguments;
}

/// The caller frees the result.
const refract_result* compile(const Arguments& arguments, std::string_view source) {
  const bool is_shown = std::getenv("REFRACT_FUZZ_SHOW") != nullptr;
  if (is_shown) {
    for (const char* argument : arguments) std::fprintf(stderr, "%s ", argument);
    std::fputs("\n", stderr);
  }
  const refract_job job{.arguments = arguments.data(),
                        .argument_count = arguments.size(),
                        .source = {source.data(), source.size()},
                        .memory_cap = kMemoryCap};
  const refract_result* result = refract_compile(&job);
  if (is_shown) std::fprintf(stderr, "status %d\n", result->status);
  return result;
}

void require(bool holds, const char* rule, const refract_result& result) {
  if (holds) return;
  std::fprintf(stderr, "broken rule: %s\n%s", rule, result.messages.data);
  std::abort();
}

bool reports(const refract_result& result, std::string_view code) {
  for (size_t i = 0; i < result.diagnostic_count; ++i) {
    if (result.diagnostics[i].code == code) return true;
  }
  return false;
}

void require_reads_back(const refract_text& printed) {
  const refract_result* again = compile({"opt", "printed.ir"}, {printed.data, printed.size});
  require(again->status == REFRACT_OK, "printed IR reads back", *again);
  refract_free(again);
}

}  // namespace

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name.
extern "C" int LLVMFuzzerTestOneInput(const unsigned char* data, size_t size) {
  if (size < kChoiceBytes) return -1;
  const std::string_view source = source_of({reinterpret_cast<const char*>(data), size});
  const size_t number = data[size - 2] + (size_t{data[size - 1]} << 8);
  const char* variable = std::getenv("REFRACT_FUZZ");
  const std::string_view mode = variable ? variable : "";

  const refract_result* result = compile(mode == "preprocessor" ? Arguments{"fuzz.hlsl", "-P"}
                                         : mode == "ir"         ? Arguments{"opt", "fuzz.ir"}
                                                                : compile_arguments(source, number),
                                         source);
  require(result->status != REFRACT_OUT_OF_MEMORY, "a limit is met before 512 MB is", *result);
  require(result->status == REFRACT_OK || result->diagnostic_count > 0, "a failure says why", *result);
  // Text that is read as IR may be invalid; what the compiler makes may not.
  require(mode == "ir" || !reports(*result, "invalid-ir"), "the compiler's IR is valid", *result);
  if (mode == "ir" && result->status == REFRACT_OK) require_reads_back(result->outputs[0].text);
  refract_free(result);
  return 0;
}
