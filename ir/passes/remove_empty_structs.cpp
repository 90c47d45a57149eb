#include "ir/passes/remove_empty_structs.h"

#include "ir/retype.h"

namespace refract::ir {
namespace {

/// Void, a struct with nothing in it at any depth, or an array of those or a pointer to one.
bool holds_nothing(const Type* type) { return type->scalars == 0 && !type->has_resource; }

bool has_empty_struct(const Types& types) {
  for (const Type* type : types.all()) {
    if (type->is(TypeKind::Struct) && type->members.empty()) return true;
  }
  return false;
}

u32 renumbered(const Type* structure, u64 member) {
  u32 index = 0;
  for (const Member& earlier : structure->members.first(member)) index += holds_nothing(earlier.type) ? 0 : 1;
  return index;
}

void drop_empty_operands(Module& module, Inst* inst) {
  Vec<Value*> kept(module.arena);
  for (const Use& use : inst->operands) {
    if (use.value->as<Function>() || !holds_nothing(use.value->type)) kept.push(use.value);
  }
  if (kept.size() != inst->operand_count()) module.set_operands(inst, kept.list());
}

void rewrite(Module& module, Inst* inst) {
  const bool is_empty = !inst->type->is(TypeKind::Void) && holds_nothing(inst->type);
  if ((is_empty && inst->op != Op::Call && inst->blocks.empty()) ||
      (inst->op == Op::Store && holds_nothing(inst->operand(1)->type))) {
    inst->remove();
  } else if (inst->op == Op::Call || inst->op == Op::Construct || is_terminator(inst->op)) {
    drop_empty_operands(module, inst);
  } else if (inst->op == Op::Extract && inst->operand(0)->type->is(TypeKind::Struct)) {
    inst->immediate = renumbered(inst->operand(0)->type, inst->immediate);
  } else if (inst->op == Op::Access && inst->operand(0)->type->element->is(TypeKind::Struct)) {
    const Constant* member = constant_of(inst->operand(1));
    inst->set_operand(
        1, module.integer(member->type, renumbered(inst->operand(0)->type->element, member->bits)));
  }
}

}  // namespace

void remove_empty_structs(Module& module) {
  if (!has_empty_struct(module.types)) return;
  for_each_inst(module, [&](Inst* inst) { rewrite(module, inst); });
  module.globals.remove_if([](const Global* global) { return holds_nothing(global->type); });
  for (Function* function : module.functions) {
    size_t kept = 0;
    for (Parameter* parameter : function->parameters) {
      if (!holds_nothing(parameter->type)) function->parameters[kept++] = parameter;
    }
    function->parameters = function->parameters.first(kept);
  }
  const auto rule = [&](const Type* type) {
    return type->is_resource() ? type : holds_nothing(type) ? module.types.void_type() : nullptr;
  };
  TypeMap types(module, rule);
  retype(module, types, [](Constant*, const Type*) -> Constant* { return nullptr; });
}

}  // namespace refract::ir
