#include "ir/passes/splice_entry_bodies.h"

#include "ir/clone.h"
#include "ir/stage_builder.h"

namespace refract::ir {
namespace {

/// How many instructions the copies of an epilogue may add up to.
constexpr size_t kMaxCopied = 4096;

/// The call to the author's function, if that has no other caller.
Inst* find_call(const EntryPoint& entry) {
  for (Inst* inst = entry.function->body->last; inst; inst = inst->previous) {
    if (inst->op == Op::Call && inst->callee()->name == entry.name) {
      return inst->callee()->has_one_use() ? inst : nullptr;
    }
  }
  return nullptr;
}

void bind_parameters(Module& module, Inst* call) {
  Builder builder(module, call);
  for (u32 i = 1; i < call->operand_count(); ++i) {
    Parameter* parameter = call->callee()->parameters[i - 1];
    Value* argument = call->operand(i);
    if (argument->as(Op::Var)) {
      argument->name = parameter->name;
    } else if (!argument->type->has_resource && !argument->type->is(TypeKind::Pointer)) {
      argument = builder.let(argument, parameter->name);
      argument->is_min_precision = parameter->is_min_precision;
    }
    parameter->replace_uses_with(argument);
  }
}

void splice(Module& module, Inst* call) {
  Function* callee = call->callee();
  const List<Inst*> returns = returns_of(module, callee);
  size_t epilogue_size = 0;
  for (const Inst* inst = call->next; inst; inst = inst->next) ++epilogue_size;
  if (returns.size() > 1 && returns.size() * epilogue_size > kMaxCopied) return;

  bind_parameters(module, call);
  for (Inst* exit : returns) {
    Cloner cloner(module);
    if (!exit->operands.empty()) cloner.map(call, exit->operand(0));
    for (const Inst* inst : Chain(call->next)) cloner.clone(inst, {exit->block, exit});
    exit->remove();
  }
  Block* body = call->block;
  while (call->block) body->last->remove();
  move_insts(callee->body->first, body, nullptr);
  module.functions.remove_if([&](const Function* function) { return function == callee; });
}

}  // namespace

void splice_entry_bodies(Module& module) {
  for (const EntryPoint* entry : module.entries) {
    if (Inst* call = find_call(*entry)) splice(module, call);
  }
}

}  // namespace refract::ir
