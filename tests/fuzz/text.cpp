// A libFuzzer target. REFRACT_FUZZ chooses what reads the input: `preprocessor`, `ir`, or else a whole
// compile.
#include <cstdio>
#include <cstdlib>
#include <string_view>
#include <vector>

#include "include/refract.h"

namespace {

constexpr size_t kMemoryCap = size_t{512} << 20;

std::vector<const char*> arguments_for(std::string_view mode, size_t size) {
  if (mode == "preprocessor") return {"fuzz.hlsl", "-P"};
  if (mode == "ir") return {"opt", "fuzz.ir"};
  constexpr const char* kTargets[] = {"wgsl", "glsl", "msl"};
  return {"fuzz.hlsl",   "-T",
          "cs_6_6",      "-enable-16bit-types",
          "--verify-ir", size % 2 ? "-O2" : "-O1",
          "--target",    kTargets[size % 3]};
}

}  // namespace

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name.
extern "C" int LLVMFuzzerTestOneInput(const char* data, size_t size) {
  const char* mode = std::getenv("REFRACT_FUZZ");
  const std::vector<const char*> arguments = arguments_for(mode ? mode : "", size);
  const refract_job job{.arguments = arguments.data(),
                        .argument_count = arguments.size(),
                        .source = {data, size},
                        .memory_cap = kMemoryCap};
  const refract_result* result = refract_compile(&job);
  // Text that is read as IR may be invalid; what the compiler makes may not.
  const bool is_own_fault =
      arguments.size() > 2 &&
      std::string_view(result->messages.data, result->messages.size).find("[invalid-ir]\n") !=
          std::string_view::npos;
  if (is_own_fault) {
    std::fputs(result->messages.data, stderr);
    std::abort();
  }
  refract_free(result);
  return 0;
}
