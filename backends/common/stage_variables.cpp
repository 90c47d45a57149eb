#include "backends/common/stage_variables.h"

#include "ir/stage_builder.h"

namespace refract::backend {

using namespace ir;

void settle_stage_variable(Module& module, const EntryPoint& entry, Global* global) {
  StageVariable& variable = *global->variable;
  const bool has_location =
      variable.system_value == SystemValue::None || variable.system_value == SystemValue::Target;
  const Type* type = global->type->element;
  if (has_location && type->scalar == Scalar::Bool) {
    change_stage_type(module, global, module.types.with_scalar(type, Scalar::U32));
  }
  const bool is_varying = has_location && (entry.stage == Stage::Vertex) == (global->space == Space::Output);
  if (is_varying && !is_float(type->scalar)) variable.interpolation = Interpolation::Flat;
  if (!is_varying) variable.interpolation = Interpolation::Perspective;
  if (!is_varying || variable.interpolation == Interpolation::Flat) variable.sampling = Sampling::Center;
}

void pair_blend_sources(Module& module, const EntryPoint& pixel) {
  Global* sources[2] = {};
  for (Global* output : pixel.outputs) {
    StageVariable& variable = *output->variable;
    if (variable.location == 0) sources[variable.blend_index == 1 ? 1 : 0] = output;
    variable.blend_index = kUnset;
  }
  if (!sources[0] || !sources[1]) return;
  const Type* first = sources[0]->type->element;
  const Type* common =
      module.types.vector(first->scalar, max(first->count, sources[1]->type->element->count));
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

}  // namespace refract::backend
