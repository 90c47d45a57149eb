#include "backends/glsl/legalize_cooperation.h"

#include "backends/glsl/program.h"

namespace refract::glsl {
namespace {

using namespace ir;

constexpr string_view kBasic = "GL_KHR_shader_subgroup_basic";
constexpr string_view kVote = "GL_KHR_shader_subgroup_vote";
constexpr string_view kBallot = "GL_KHR_shader_subgroup_ballot";
constexpr string_view kShuffle = "GL_KHR_shader_subgroup_shuffle";
constexpr string_view kArithmetic = "GL_KHR_shader_subgroup_arithmetic";
constexpr string_view kQuad = "GL_KHR_shader_subgroup_quad";

struct WaveFunction {
  Op op;
  string_view spelling;
  string_view extension;
};

constexpr WaveFunction kWaveFunctions[] = {
    {Op::WaveLaneIndex, "uint(gl_SubgroupInvocationID)", kBasic},
    {Op::WaveLaneCount, "uint(gl_SubgroupSize)", kBasic},
    {Op::WaveIsFirstLane, "subgroupElect", kBasic},
    {Op::WaveAny, "subgroupAny", kVote},
    {Op::WaveAll, "subgroupAll", kVote},
    {Op::WaveBallot, "subgroupBallot", kBallot},
    {Op::WaveReadFirst, "subgroupBroadcastFirst", kBallot},
    {Op::WaveReadAt, "subgroupShuffle", kShuffle},
    {Op::WaveSum, "subgroupAdd", kArithmetic},
    {Op::WaveProduct, "subgroupMul", kArithmetic},
    {Op::WaveMin, "subgroupMin", kArithmetic},
    {Op::WaveMax, "subgroupMax", kArithmetic},
    {Op::WaveAnd, "subgroupAnd", kArithmetic},
    {Op::WaveOr, "subgroupOr", kArithmetic},
    {Op::WaveXor, "subgroupXor", kArithmetic},
    {Op::WavePrefixSum, "subgroupExclusiveAdd", kArithmetic},
    {Op::WavePrefixProduct, "subgroupExclusiveMul", kArithmetic},
    {Op::QuadReadAt, "subgroupShuffle($0, (gl_SubgroupInvocationID & ~3u) | $1)", kShuffle},
    {Op::QuadSwapX, "subgroupQuadSwapHorizontal", kQuad},
    {Op::QuadSwapY, "subgroupQuadSwapVertical", kQuad},
    {Op::QuadSwapDiagonal, "subgroupQuadSwapDiagonal", kQuad},
};

void legalize_wave(Program& program, Inst* inst) {
  if (!has_compute(program.version))
    return program.refuse(inst->loc, "wave operations", with_compute(program.version));
  const WaveFunction* function = kWaveFunctions;
  while (function->op != inst->op) ++function;
  program.require_extension(kBasic);
  program.require_extension(function->extension);
  inst->native = program.module.arena.make<Native>(function->spelling, inst->effects(), inst->op);
  inst->is_min_precision = inst->op <= Op::WaveLaneCount;
  inst->op = Op::Native;
}

void legalize_barrier(Program& program, Inst* barrier) {
  Builder builder(program.module, barrier);
  const auto call = [&](string_view name) {
    builder.native({name, barrier->effects(), Op::Barrier}, nullptr, {});
  };
  // Without compute shaders nothing is shared, so there is nothing to wait for.
  if (has_compute(program.version)) {
    const bool is_compute = program.entry.stage == Stage::Compute;
    if (barrier->immediate & kDeviceMemory) {
      program.has_device_barrier = true;
      call("memoryBarrier");
    } else if (is_compute && (barrier->immediate & kGroupMemory)) {
      call("memoryBarrierShared");
    }
    if (is_compute && (barrier->immediate & kGroupSync)) call("barrier");
  }
  barrier->remove();
}

}  // namespace

void legalize_cooperation(Module& module) {
  Program& program = Program::of(module);
  for_each_inst(module, [&](Inst* inst) {
    if (inst->op == Op::Barrier) {
      legalize_barrier(program, inst);
    } else if (is_wave(inst->op)) {
      legalize_wave(program, inst);
    }
  });
}

}  // namespace refract::glsl
