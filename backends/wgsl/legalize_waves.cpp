#include "backends/wgsl/legalize_waves.h"

#include "ir/passes/emulate_waves.h"
#include "ir/stage_reach.h"

namespace refract::wgsl {

using namespace ir;

namespace {

constexpr Native kFunctions[] = {
    {"subgroupElect", kConvergent, Op::WaveIsFirstLane},
    {"subgroupAny", kConvergent, Op::WaveAny},
    {"subgroupAll", kConvergent, Op::WaveAll},
    {"subgroupBallot", kConvergent, Op::WaveBallot},
    {"subgroupBroadcastFirst", kConvergent, Op::WaveReadFirst},
    {"subgroupShuffle", kConvergent, Op::WaveReadAt},
    {"subgroupAdd", kConvergent, Op::WaveSum},
    {"subgroupMul", kConvergent, Op::WaveProduct},
    {"subgroupMin", kConvergent, Op::WaveMin},
    {"subgroupMax", kConvergent, Op::WaveMax},
    {"subgroupAnd", kConvergent, Op::WaveAnd},
    {"subgroupOr", kConvergent, Op::WaveOr},
    {"subgroupXor", kConvergent, Op::WaveXor},
    {"subgroupExclusiveAdd", kConvergent, Op::WavePrefixSum},
    {"subgroupExclusiveMul", kConvergent, Op::WavePrefixProduct},
    {"quadBroadcast", kConvergent, Op::QuadReadAt},
    {"quadSwapX", kConvergent, Op::QuadSwapX},
    {"quadSwapY", kConvergent, Op::QuadSwapY},
    {"quadSwapDiagonal", kConvergent, Op::QuadSwapDiagonal},
};

constexpr u32 kMaxLanes = 128;
constexpr u32 kQuadLanes = 4;

/// WGSL refuses a constant lane that is out of range, and a quad's lane that is not constant.
void legalize_lane(Builder& b, Inst* inst) {
  const u32 lanes = inst->op == Op::QuadReadAt ? kQuadLanes : kMaxLanes;
  if (const Constant* lane = constant_of(inst->operand(1))) {
    inst->set_operand(1, b.uint32(static_cast<u32>(lane->bits % lanes)));
  } else if (inst->op == Op::QuadReadAt) {
    Value* first =
        b.apply(Op::And, {b.add(Op::WaveLaneIndex, b.types.uint32(), {}), b.uint32(kMaxLanes - lanes)});
    inst->set_operand(1, b.apply(Op::Or, {first, b.apply(Op::And, {inst->operand(1), b.uint32(lanes - 1)})}));
    inst->op = Op::WaveReadAt;
  }
}

void legalize(Module& module, Inst* inst) {
  Builder b(module, inst);
  if (inst->operand_count() == 2) legalize_lane(b, inst);
  for (const Native& function : kFunctions) {
    if (function.meaning != inst->op) continue;
    Value* operands[2] = {};
    for (u32 i = 0; i < inst->operand_count(); ++i) operands[i] = inst->operand(i);
    inst->replace_with(b.native(function, inst->type, {operands, inst->operands.size()}));
    return;
  }
}

}  // namespace

void legalize_waves(Module& module) {
  if (!may_use_waves(module)) return;
  for_each_inst(module, [&](Inst* inst) {
    if (is_wave(inst->op)) legalize(module, inst);
  });
  replace_with_system_value(module, Op::WaveLaneIndex, SystemValue::WaveLaneIndex, "lane_index");
  replace_with_system_value(module, Op::WaveLaneCount, SystemValue::WaveLaneCount, "lane_count");
}

bool is_subgroup_function(const Native& function) {
  return function.spelling.starts_with("subgroup") || function.spelling.starts_with("quad");
}

}  // namespace refract::wgsl
