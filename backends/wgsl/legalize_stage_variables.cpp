#include "backends/wgsl/legalize_stage_variables.h"

#include "ir/stage_builder.h"

namespace refract::wgsl {

using namespace ir;

namespace {

constexpr Error<1> kUnsupportedSystemValue{
    "unsupported-system-value", "WGSL has no form of {}; pass the value in a constant buffer or a varying, or leave it out"};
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
  const bool has_location = variable.system_value == SystemValue::None || variable.system_value == SystemValue::Target;
  if (!has_location && builtin_name(variable.system_value).empty()) return replace_unsupported(module, entry, global);

  const Type* type = global->type->element;
  if (has_location && type->scalar == Scalar::Bool) {
    change_stage_type(module, global, module.types.with_scalar(type, Scalar::U32));
  }
  const bool is_varying = has_location && (entry.stage == Stage::Vertex) == (global->space == Space::Output);
  if (is_varying && !is_float(type->scalar)) variable.interpolation = Interpolation::Flat;
  if (!is_varying) variable.interpolation = Interpolation::Perspective;
  if (!is_varying || variable.interpolation == Interpolation::Flat) variable.sampling = Sampling::Center;
}

/// WGSL wants both sources of a blend marked, with one type, or neither.
void pair_blend_sources(Module& module, const EntryPoint& pixel) {
  Global* sources[2] = {};
  for (Global* output : pixel.outputs) {
    StageVariable& variable = *output->variable;
    if (variable.location == 0) sources[variable.blend_index == 1 ? 1 : 0] = output;
    variable.blend_index = kUnset;
  }
  if (!sources[0] || !sources[1]) return;
  const Type* first = sources[0]->type->element;
  const Type* common = module.types.vector(first->scalar, max(first->count, sources[1]->type->element->count));
  for (u32 i = 0; i < 2; ++i) {
    sources[i]->variable->blend_index = i;
    change_stage_type(module, sources[i], common);
  }
}

void read_members_directly(const EntryPoint& compute) {
  for_each_inst(compute.function->body, [](Inst* inst) {
    if (inst->op != Op::Extract || !inst->operand(0)->type->is(TypeKind::Struct)) return;
    Value* whole = inst->operand(0);
    while (const Inst* copy = whole->as(Op::Let)) whole = copy->operand(0);
    const Inst* construct = whole->as(Op::Construct);
    if (construct && construct->block == construct->function()->body) {
      Value* part = construct->operand(inst->immediate);
      const Inst* load = part->as(Op::Load);
      if (load && load->operand(0)->as<Global>()) inst->replace_with(part);
    }
  });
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
    if (entry->stage == Stage::Pixel) pair_blend_sources(module, *entry);
    if (entry->stage == Stage::Compute) read_members_directly(*entry);
  }
}

}  // namespace refract::wgsl
