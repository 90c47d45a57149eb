// Usage: phases [Google Benchmark's flags] FILE...
// Times each phase, and whole compiles through the C API, on files that have `[shader("...")]` entry points.
#include <benchmark/benchmark.h>

#include <chrono>
#include <fstream>
#include <iterator>
#include <string>

#include "backends/wgsl/wgsl.h"
#include "driver/translation.h"
#include "frontend/frontend.h"
#include "include/refract.h"
#include "ir/options.h"
#include "sema/sema.h"

namespace refract {
namespace {

enum class Phase : u8 { Preprocess, Parse, Check, Lower, Passes, Print };
constexpr const char* kPhaseNames[] = {"preprocess", "preprocess+parse", "check",
                                       "lower",      "wgsl-passes",      "wgsl-print"};

/// A phase changes what it is given, so each iteration runs the earlier ones again, off the clock.
bool run_until(Phase timed, string_view source, benchmark::State& state) {
  const auto phase = [&](Phase current, auto action) {
    const auto start = std::chrono::steady_clock::now();
    const auto result = action();
    const std::chrono::duration<double> elapsed = std::chrono::steady_clock::now() - start;
    if (current == timed) state.SetIterationTime(elapsed.count());
    return result;
  };
  Arena arena;
  Context context(arena);
  Sources sources(arena);
  const FrontendInput input{.path = "bench.hlsl", .text = source, .is_terminated = true};
  if (timed == Phase::Preprocess)
    return !phase(timed, [&] { return preprocess(context, sources, input); }).empty();

  const ast::Unit* unit = phase(Phase::Parse, [&] { return parse(context, sources, input); });
  if (!unit) return false;
  sema::Program* program = phase(Phase::Check, [&] { return sema::check(context, *unit, input.language); });
  const ir::Options options;
  ir::Module module(context, options);
  Text text(arena);
  return program &&
         phase(Phase::Lower,
               [&] { return sema::lower(*program, {sema::EntryRequest{}}, sources, module); }) &&
         phase(Phase::Passes, [&] { return ir::run_passes(module, wgsl::passes()); }) &&
         !phase(Phase::Print, [&] { return wgsl::print(module, text); }).empty();
}

void time_phase(benchmark::State& state, Phase phase, const std::string& source) {
  while (state.KeepRunning()) {
    if (!run_until(phase, source, state)) state.SkipWithError("the shader does not compile");
  }
}

void time_compile(benchmark::State& state, const std::string& target, const std::string& source) {
  const char* arguments[] = {"bench.hlsl", "--target", target.c_str()};
  const refract_job job{arguments, std::size(arguments), {source.data(), source.size()}};
  while (state.KeepRunning()) {
    const refract_result* result = refract_compile(&job);
    if (result->status != REFRACT_OK) state.SkipWithError(result->messages.data);
    refract_free(result);
  }
}

void register_file(const std::string& path) {
  constexpr int kPhaseIterations = 2000;
  std::ifstream file(path, std::ios::binary);
  const std::string source(std::istreambuf_iterator<char>(file), {});
  for (size_t phase = 0; phase < std::size(kPhaseNames); ++phase) {
    benchmark::RegisterBenchmark((path + "/" + kPhaseNames[phase]).c_str(), time_phase,
                                 static_cast<Phase>(phase), source)
        ->UseManualTime()
        ->Iterations(kPhaseIterations)
        ->Unit(benchmark::kMicrosecond);
  }
  for (const Target target : {Target::Wgsl, Target::Glsl, Target::Msl}) {
    const std::string name(name_of(target));
    benchmark::RegisterBenchmark((path + "/compile-" + name).c_str(), time_compile, name, source)
        ->Unit(benchmark::kMicrosecond);
  }
}

}  // namespace
}  // namespace refract

int main(int argc, char** argv) {
  benchmark::Initialize(&argc, argv);
  for (int i = 1; i < argc; ++i) refract::register_file(argv[i]);
  benchmark::RunSpecifiedBenchmarks();
}
