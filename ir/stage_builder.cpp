#include "ir/stage_builder.h"

namespace refract::ir {

Global* add_stage_variable(Module& module, EntryPoint& entry, Space space, const Type* type, Name name,
                           const StageVariable& variable) {
  Global* global = module.add_global(space, type, name, entry.function->loc);
  global->variable = module.arena.make<StageVariable>(variable);
  return (space == Space::Input ? entry.inputs : entry.outputs).push(global);
}

Global* find_system_value(List<Global*> variables, SystemValue wanted) {
  for (Global* global : variables) {
    if (global->variable->system_value == wanted) return global;
  }
  return nullptr;
}

Value* load_system_value(Builder& builder, EntryPoint& entry, SystemValue wanted, const Type* type,
                         string_view name) {
  Global* input = find_system_value(entry.inputs.list(), wanted);
  if (!input) {
    input = add_stage_variable(builder.module, entry, Space::Input, type, builder.module.name(name),
                               {.system_value = wanted});
  }
  builder.move_to_start(entry.function->body);
  return builder.load(input);
}

List<Inst*> returns_of(Module& module, const Function* function) {
  Vec<Inst*> returns(module.arena);
  for_each_inst(function->body, [&](Inst* inst) {
    if (inst->op == Op::Return) returns.push(inst);
  });
  return returns.list();
}

Value* value_stored(Module& module, const Global* output, const Inst* exit) {
  for (const Inst* inst = exit; inst; inst = inst->previous ? inst->previous : inst->block->owner) {
    if (inst->op == Op::Store && inst->operand(0) == output) return inst->operand(1);
  }
  return module.zero(output->type->element);
}

void change_stage_type(Module& module, Global* global, const Type* type) {
  const Type* declared = global->type->element;
  if (declared == type) return;
  global->type = module.types.pointer(type);
  for (const Use* use : global->uses()) {
    Inst* access = use->user;
    Builder builder(module, access);
    if (access->op == Op::Store) {
      access->set_operand(1, builder.resize(builder.convert(access->operand(1), type->scalar), type->count));
    } else {
      access->replace_with(
          builder.convert(builder.resize(builder.load(global), declared->count), declared->scalar));
    }
  }
}

void remove_stage_variable(EntryPoint& entry, Global* global) {
  while (global->is_used()) global->first_use->user->remove();
  (global->space == Space::Input ? entry.inputs : entry.outputs).remove_if([&](const Global* other) {
    return other == global;
  });
}

}  // namespace refract::ir
