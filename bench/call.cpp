// Usage: call ARGUMENTS...
// Times the C API on a command line's arguments, warm, with the files already in memory.
#include <benchmark/benchmark.h>

#include <fstream>
#include <iterator>
#include <map>

#include "include/refract.hpp"

namespace {

std::optional<std::string> read_from_disk(const std::string& path) {
  std::ifstream file(path, std::ios::binary);
  if (!file) return std::nullopt;
  return std::string(std::istreambuf_iterator<char>(file), {});
}

void time_call(benchmark::State& state, const std::vector<std::string>& arguments) {
  std::map<std::string, std::optional<std::string>> files;
  const auto read = [&](std::string_view path) {
    const auto [entry, is_new] = files.try_emplace(std::string(path));
    if (is_new) entry->second = read_from_disk(entry->first);
    return entry->second;
  };
  while (state.KeepRunning()) {
    if (!refract::compile(arguments, read)) state.SkipWithError("the compile fails");
  }
}

}  // namespace

int main(int argc, char** argv) {
  benchmark::Initialize(&argc, argv);
  benchmark::RegisterBenchmark("call", time_call, std::vector<std::string>(argv + 1, argv + argc))
      ->Unit(benchmark::kMillisecond);
  benchmark::RunSpecifiedBenchmarks();
}
