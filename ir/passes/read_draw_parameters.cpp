#include "ir/passes/read_draw_parameters.h"

#include "ir/options.h"
#include "ir/resource.h"
#include "ir/stage_builder.h"

namespace refract::ir {
namespace {

enum Word : u32 { kStartVertex, kStartInstance, kSampleCount };
constexpr string_view kWordNames[] = {"StartVertexLocation", "StartInstanceLocation", "SampleCount"};

Value* load_word(Builder& builder, Word word) {
  Module& module = builder.module;
  Global* buffer = module.globals.empty() ? nullptr : module.globals.back();
  if (!buffer || !buffer->resource || buffer->resource->role != ResourceRole::DrawParameters) {
    const Type* type = buffer_of_words(module, "DrawParameters", kWordNames);
    buffer = add_resource(module, ResourceRole::DrawParameters, type, module.name("$Draw"), builder.loc);
  }
  return load_member(builder, buffer, word);
}

/// Whether the entry point read that start.
bool replace_start(Module& module, EntryPoint& entry, SystemValue start, Word word) {
  Global* input = find_system_value(entry.inputs.list(), start);
  if (!input) return false;
  const bool is_read = input->is_used();
  for (const Use* use : input->uses()) {
    Builder builder(module, use->user);
    use->user->replace_with(load_word(builder, word));
  }
  remove_stage_variable(entry, input);
  return is_read;
}

void subtract_start(Module& module, const EntryPoint& entry, SystemValue id, Word word) {
  Global* input = find_system_value(entry.inputs.list(), id);
  if (!input) return;
  for (const Use* use : input->uses()) {
    Builder builder(module, use->user);
    Value* with_start = builder.load(input);
    use->user->replace_with(builder.apply(Op::Subtract, {with_start, load_word(builder, word)}));
  }
}

}  // namespace

void read_target_samples(Module& module) {
  if (!module.may_use(Op::TargetSamples)) return;
  for_each_inst(module, [&](Inst* inst) {
    if (inst->op != Op::TargetSamples) return;
    Builder builder(module, inst);
    inst->replace_with(load_word(builder, kSampleCount));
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
