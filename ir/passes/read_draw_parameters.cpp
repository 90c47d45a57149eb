#include "ir/passes/read_draw_parameters.h"

#include "ir/options.h"
#include "ir/resource.h"
#include "ir/stage_builder.h"

namespace refract::ir {
namespace {

constexpr string_view kParameterNames[] = {"StartVertexLocation", "StartInstanceLocation", "SampleCount",
                                           "DepthFunc", "DepthStep"};

/// Whether the entry point read that start.
bool replace_start(Module& module, EntryPoint& entry, SystemValue start, DrawParameter parameter) {
  Global* input = find_system_value(entry.inputs.list(), start);
  if (!input) return false;
  const bool is_read = input->is_used();
  for (const Use* use : input->uses()) {
    Builder builder(module, use->user);
    use->user->replace_with(load_draw_parameter(builder, parameter));
  }
  remove_stage_variable(entry, input);
  return is_read;
}

void subtract_start(Module& module, const EntryPoint& entry, SystemValue id, DrawParameter parameter) {
  Global* input = find_system_value(entry.inputs.list(), id);
  if (!input) return;
  for (const Use* use : input->uses()) {
    Builder builder(module, use->user);
    Value* with_start = builder.load(input);
    use->user->replace_with(
        builder.apply(Op::Subtract, {with_start, load_draw_parameter(builder, parameter)}));
  }
}

}  // namespace

Global* draw_resource(Builder& builder, string_view name, Callback<const Type*()> make_type) {
  Module& module = builder.module;
  for (u32 i = module.globals.size(); i-- > 0;) {
    Global* global = module.globals[i];
    if (global->resource && global->resource->name == name) return global;
  }
  return add_resource(module, ResourceRole::DrawParameters, make_type(), module.name(name), builder.loc);
}

Value* load_draw_parameter(Builder& builder, DrawParameter parameter) {
  Global* buffer = draw_resource(builder, "$Draw", [&] {
    return buffer_of_words(builder.module, "DrawParameters", kParameterNames, 1U << kDepthStep);
  });
  return load_member(builder, buffer, parameter);
}

void read_target_samples(Module& module) {
  if (!module.may_use(Op::TargetSamples)) return;
  for_each_inst(module, [&](Inst* inst) {
    if (inst->op != Op::TargetSamples) return;
    Builder builder(module, inst);
    inst->replace_with(load_draw_parameter(builder, kSampleCount));
  });
}

void read_draw_parameters(Module& module) {
  read_target_samples(module);
  for (EntryPoint* entry : module.entries) {
    bool knows_starts = module.options.subtracts_draw_bases;
    knows_starts |= replace_start(module, *entry, SystemValue::StartVertexLocation, kStartVertex);
    knows_starts |= replace_start(module, *entry, SystemValue::StartInstanceLocation, kStartInstance);
    if (!knows_starts) continue;
    subtract_start(module, *entry, SystemValue::VertexId, kStartVertex);
    subtract_start(module, *entry, SystemValue::InstanceId, kStartInstance);
  }
}

}  // namespace refract::ir
