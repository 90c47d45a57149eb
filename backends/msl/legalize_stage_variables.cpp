#include "backends/msl/legalize_stage_variables.h"

#include "backends/common/stage_variables.h"
#include "ir/passes/emulate_numbers.h"
#include "ir/stage_builder.h"

namespace refract::msl {

using namespace ir;

namespace {

constexpr Error<1> kUnsupportedSystemValue{
    "unsupported-system-value",
    "MSL has no form of {}; pass the value in a constant buffer or a varying, or leave it out"};

/// Metal's ids count from the draw's first vertex and instance, and Direct3D's from zero.
void count_from_zero(Module& module, EntryPoint& entry, SystemValue id, SystemValue base) {
  Global* input = find_system_value(entry.inputs.list(), id);
  if (!input || !input->is_used()) return;
  Builder builder(module);
  Value* first = load_system_value(builder, entry, base, module.types.uint32(), attribute_of(base));
  for (const Use* use : input->uses()) {
    builder.move_before(use->user);
    use->user->replace_with(builder.apply(Op::Subtract, {builder.load(input), first}));
  }
}

/// Clip distances are a C array, which only a braced list can fill.
void store_as_list(Module& module, const Global* distances) {
  const Type* type = distances->type->element;
  Text pattern(module.arena);
  for (u32 i = 0; i < type->count; ++i) pattern << (i == 0 ? "{$" : ", $") << i;
  const Native* list = module.arena.make<Native>((pattern << '}').view());
  for (const Use* use : distances->uses()) {
    Builder builder(module, use->user);
    Vec<Value*> parts(module.arena);
    for (u32 i = 0; i < type->count; ++i) parts.push(builder.extract(use->user->operand(1), i));
    use->user->set_operand(1, builder.native(*list, type, parts.list()));
  }
}

/// Tests that run first leave these outputs nothing to decide, and Metal refuses the pair.
bool is_overruled_by_early_tests(SystemValue value) {
  return (value >= SystemValue::Depth && value <= SystemValue::DepthLessEqual) ||
         value == SystemValue::StencilRef;
}

void legalize(Module& module, EntryPoint& entry, Global* global) {
  StageVariable& variable = *global->variable;
  const SystemValue value = variable.system_value;
  const bool is_input = global->space == Space::Input;
  if (value == SystemValue::ShadingRate && is_input) {
    // Metal has no coarse shading, and zero is one pixel by one.
    while (global->is_used()) global->first_use->user->replace_with(module.zero(global->type->element));
  }
  if (value != SystemValue::None && value != SystemValue::Target && attribute_of(value).empty()) {
    if (!global->is_used()) return remove_stage_variable(entry, global);
    module.context.diagnostics.report(global->loc, kUnsupportedSystemValue, variable.semantic);
    return;
  }
  if (entry.has_early_depth_stencil && is_overruled_by_early_tests(value))
    return remove_stage_variable(entry, global);

  const bool is_linear_barycentric =
      value == SystemValue::Barycentrics && variable.interpolation == Interpolation::Linear;
  backend::settle_stage_variable(module, entry, global);
  if (is_linear_barycentric) variable.interpolation = Interpolation::Linear;
  if (value != SystemValue::Position || is_input) variable.is_precise = false;
  if (value == SystemValue::ClipDistance) store_as_list(module, global);
  if (entry.stage == Stage::Vertex && is_input) variable.semantic = {};
}

}  // namespace

string_view attribute_of(SystemValue value) {
  switch (value) {
    case SystemValue::Position: return "position";
    case SystemValue::VertexId: return "vertex_id";
    case SystemValue::InstanceId: return "instance_id";
    case SystemValue::StartVertexLocation: return "base_vertex";
    case SystemValue::StartInstanceLocation: return "base_instance";
    case SystemValue::ClipDistance: return "clip_distance";
    case SystemValue::PointSize: return "point_size";
    case SystemValue::RenderTargetArrayIndex: return "render_target_array_index";
    case SystemValue::ViewportArrayIndex: return "viewport_array_index";
    case SystemValue::ViewId: return "amplification_id";
    case SystemValue::IsFrontFace: return "front_facing";
    case SystemValue::SampleIndex: return "sample_id";
    case SystemValue::Coverage: return "sample_mask";
    case SystemValue::PrimitiveId: return "primitive_id";
    case SystemValue::Barycentrics: return "barycentric_coord";
    case SystemValue::Depth: return "depth(any)";
    case SystemValue::DepthGreaterEqual: return "depth(greater)";
    case SystemValue::DepthLessEqual: return "depth(less)";
    case SystemValue::StencilRef: return "stencil";
    case SystemValue::DispatchThreadId: return "thread_position_in_grid";
    case SystemValue::GroupId: return "threadgroup_position_in_grid";
    case SystemValue::GroupThreadId: return "thread_position_in_threadgroup";
    case SystemValue::GroupIndex: return "thread_index_in_threadgroup";
    case SystemValue::WaveLaneIndex: return "thread_index_in_simdgroup";
    case SystemValue::WaveLaneCount: return "threads_per_simdgroup";
    default: return {};
  }
}

void legalize_stage_variables(Module& module) {
  if (!check_interface(module, bit_of(Scalar::I64) | bit_of(Scalar::U64) | bit_of(Scalar::F64))) return;
  for (EntryPoint* entry : module.entries) {
    count_from_zero(module, *entry, SystemValue::VertexId, SystemValue::StartVertexLocation);
    count_from_zero(module, *entry, SystemValue::InstanceId, SystemValue::StartInstanceLocation);
    Vec<Global*> variables(module.arena, entry->inputs.list());
    variables.append(entry->outputs.list());
    for (Global* global : variables) legalize(module, *entry, global);
    if (entry->stage == Stage::Pixel) backend::pair_blend_sources(module, *entry);
    if (entry->stage == Stage::Compute) backend::read_members_directly(*entry);
  }
}

}  // namespace refract::msl
