#include "ir/passes/check_stage_operations.h"

#include "ir/stage_reach.h"
#include "ir/texture_queries.h"

namespace refract::ir {

namespace {

constexpr Error<2> kWrongStage{"wrong-stage", "a {} shader cannot {}"};

struct Objection {
  string_view action;
  string_view advice;
};

bool uses_group_memory(const Inst* inst) {
  for (const Use& operand : inst->operands) {
    const Global* global = operand.value->as<Global>();
    if (global && global->space == Space::Workgroup) return true;
  }
  return false;
}

Objection objection_to(const Inst* inst, Stage stage) {
  if (stage != Stage::Pixel && inst->op == Op::Discard) return {"discard a pixel"};
  if (stage != Stage::Pixel && (inst->op == Op::Interpolate || inst->op == Op::TargetSamples))
    return {"ask about a pixel's samples"};
  if (stage != Stage::Pixel && inst->op == Op::TextureLoad && !TextureCall::of(inst).coords)
    return {"read a subpass input"};
  if (stage == Stage::Compute) return {};
  if (inst->op == Op::Barrier && inst->immediate != kDeviceMemory) return {"synchronize a thread group"};
  if (uses_group_memory(inst)) return {"use groupshared memory"};
  if (stage == Stage::Pixel) return {};
  if (is_derivative(inst->op)) return {"take derivatives"};
  if (has_implicit_level(inst))
    return {"choose a mip level from derivatives", "give the level, as with SampleLevel"};
  return {};
}

}  // namespace

void check_stage_operations(Module& module) {
  constexpr string_view kStageNames[] = {"vertex", "pixel", "compute"};
  for (const EntryPoint* entry : module.entries) {
    for_each_reached_inst(module, *entry, [&](Inst* inst) {
      const Objection objection = objection_to(inst, entry->stage);
      if (objection.action.empty()) return;
      Diagnostic& error = module.context.diagnostics.report(
          inst->loc, kWrongStage, kStageNames[static_cast<u32>(entry->stage)], objection.action);
      if (inst->function() != entry->function)
        error.note(entry->function->loc, "reached from '{}'", entry->name);
      if (!objection.advice.empty()) error.note({}, "{}", objection.advice);
    });
  }
}

}  // namespace refract::ir
