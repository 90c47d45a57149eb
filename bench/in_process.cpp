// Usage: in-process FILE ENTRY vs|ps|cs
// Times one compile through Refract's C API and through glslang's library, both warm.
#include <benchmark/benchmark.h>
#include <glslang/Public/ResourceLimits.h>
#include <glslang/Public/ShaderLang.h>
#include <glslang/SPIRV/GlslangToSpv.h>

#include <fstream>
#include <iterator>
#include <string>
#include <vector>

#include "include/refract.h"

namespace {

struct Shader {
  std::string source;
  std::string entry;
  std::string stage;
};

void time_refract(benchmark::State& state, const Shader& shader) {
  const std::string profile = shader.stage + "_6_0";
  const char* arguments[] = {"bench.hlsl", "-T", profile.c_str(), "-E", shader.entry.c_str()};
  const refract_job job{arguments, std::size(arguments), {shader.source.data(), shader.source.size()}};
  while (state.KeepRunning()) {
    const refract_result* result = refract_compile(&job);
    if (result->status != REFRACT_OK) state.SkipWithError(result->messages.data);
    refract_free(result);
  }
}

bool compile_with_glslang(const Shader& shader) {
  const EShLanguage stage =
      shader.stage == "vs" ? EShLangVertex : (shader.stage == "ps" ? EShLangFragment : EShLangCompute);
  const auto rules = static_cast<EShMessages>(EShMsgReadHlsl | EShMsgSpvRules | EShMsgVulkanRules);
  const char* text = shader.source.c_str();
  glslang::TShader unit(stage);
  unit.setStrings(&text, 1);
  unit.setEntryPoint(shader.entry.c_str());
  unit.setEnvInput(glslang::EShSourceHlsl, stage, glslang::EShClientVulkan, 100);
  unit.setEnvClient(glslang::EShClientVulkan, glslang::EShTargetVulkan_1_0);
  unit.setEnvTarget(glslang::EShTargetSpv, glslang::EShTargetSpv_1_0);
  glslang::TProgram program;
  program.addShader(&unit);
  if (!unit.parse(GetDefaultResources(), 100, false, rules) || !program.link(rules)) return false;
  std::vector<unsigned> words;
  glslang::GlslangToSpv(*program.getIntermediate(stage), words);
  return !words.empty();
}

void time_glslang(benchmark::State& state, const Shader& shader) {
  compile_with_glslang(shader);  // The first compile parses the built-ins.
  while (state.KeepRunning()) {
    if (!compile_with_glslang(shader)) state.SkipWithError("glslang refuses the shader");
  }
}

}  // namespace

int main(int argc, char** argv) {
  benchmark::Initialize(&argc, argv);
  if (argc != 4) return 2;
  std::ifstream file(argv[1], std::ios::binary);
  const Shader shader{{std::istreambuf_iterator<char>(file), {}}, argv[2], argv[3]};
  glslang::InitializeProcess();
  benchmark::RegisterBenchmark("refract", time_refract, shader)->Unit(benchmark::kMicrosecond);
  benchmark::RegisterBenchmark("glslang", time_glslang, shader)->Unit(benchmark::kMicrosecond);
  benchmark::RunSpecifiedBenchmarks();
}
