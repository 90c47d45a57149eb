#include "backends/wgsl/legalize_stage_variables.h"

#include "backends/common/stage_variables.h"
#include "ir/stage_builder.h"

namespace refract::wgsl {

using namespace ir;

namespace {

constexpr Error<1> kUnsupportedSystemValue{
    "unsupported-system-value",
    "WGSL has no form of {}; pass the value in a constant buffer or a varying, or leave it out"};
constexpr Warning<> kPointSizeIgnored{"point-size-ignored", "WebGPU draws every point one pixel wide"};

/// No WebGPU pipeline has layers, several viewports or views, or coarse shading.
bool always_reads_zero(SystemValue value) {
  return value == SystemValue::RenderTargetArrayIndex || value == SystemValue::ViewportArrayIndex ||
         value == SystemValue::ViewId || value == SystemValue::ShadingRate;
}

bool is_always(const Global* output, double wanted) {
  for (const Use* use : output->uses()) {
    const Constant* value = constant_of(use->user->operand(1));
    if (!value || (wanted == 0 ? !value->is_zero() : value->real() != wanted)) return false;
  }
  return true;
}

void replace_unsupported(Module& module, EntryPoint& entry, Global* global) {
  const SystemValue value = global->variable->system_value;
  const bool is_input = global->space == Space::Input;
  if (value == SystemValue::PointSize && !is_input) {
    if (!is_always(global, 1)) module.context.diagnostics.report(global->loc, kPointSizeIgnored);
  } else if (is_input && always_reads_zero(value)) {
    while (global->is_used()) global->first_use->user->replace_with(module.zero(global->type->element));
  } else if (global->is_used() && !(always_reads_zero(value) && is_always(global, 0))) {
    module.context.diagnostics.report(global->loc, kUnsupportedSystemValue, global->variable->semantic);
    return;
  }
  remove_stage_variable(entry, global);
}

void legalize(Module& module, EntryPoint& entry, Global* global) {
  StageVariable& variable = *global->variable;
  const bool has_location =
      variable.system_value == SystemValue::None || variable.system_value == SystemValue::Target;
  if (!has_location && builtin_name(variable.system_value).empty())
    return replace_unsupported(module, entry, global);
  backend::settle_stage_variable(module, entry, global);
}

}  // namespace

string_view builtin_name(SystemValue value) {
  switch (value) {
    case SystemValue::Position: return "position";
    case SystemValue::VertexId: return "vertex_index";
    case SystemValue::InstanceId: return "instance_index";
    case SystemValue::ClipDistance: return "clip_distances";
    case SystemValue::IsFrontFace: return "front_facing";
    case SystemValue::SampleIndex: return "sample_index";
    case SystemValue::Coverage: return "sample_mask";
    case SystemValue::PrimitiveId: return "primitive_index";
    case SystemValue::Depth:
    case SystemValue::DepthGreaterEqual:
    case SystemValue::DepthLessEqual: return "frag_depth";
    case SystemValue::DispatchThreadId: return "global_invocation_id";
    case SystemValue::GroupId: return "workgroup_id";
    case SystemValue::GroupThreadId: return "local_invocation_id";
    case SystemValue::GroupIndex: return "local_invocation_index";
    case SystemValue::WaveLaneIndex: return "subgroup_invocation_id";
    case SystemValue::WaveLaneCount: return "subgroup_size";
    default: return {};
  }
}

void legalize_stage_variables(Module& module) {
  for (EntryPoint* entry : module.entries) {
    Vec<Global*> variables(module.arena, entry->inputs.list());
    variables.append(entry->outputs.list());
    for (Global* global : variables) legalize(module, *entry, global);
    if (entry->stage == Stage::Pixel) backend::pair_blend_sources(module, *entry);
    if (entry->stage == Stage::Compute) backend::read_members_directly(*entry);
  }
}

}  // namespace refract::wgsl
