#include "ir/passes/lower_atomics.h"

#include "ir/passes/stored_access.h"

namespace refract::ir {
namespace {

constexpr Error<> kAtomicNotShared{
    "atomic-not-shared", "the destination of an atomic must be groupshared or in a writable resource"};

bool may_use_atomics(const Module& module) {
  for (Op op = Op::AtomicAdd; op <= Op::AtomicCompareExchange;
       op = static_cast<Op>(static_cast<u32>(op) + 1)) {
    if (module.may_use(op)) return true;
  }
  return false;
}

void check_destinations(Module& module) {
  for_each_inst(module, [&](Inst* inst) {
    if (!is_atomic(inst->op)) return;
    Value* root = root_of(inst->operand(0));
    const Global* global = root->as<Global>();
    const bool is_shared = global && (global->space == Space::Workgroup || global->space == Space::Storage);
    if (!is_shared && !root->as(Op::TexelPointer))
      module.context.diagnostics.report(inst->loc, kAtomicNotShared);
  });
}

}  // namespace

void lower_atomics(Module& module, const MemoryRules& rules) {
  if (may_use_atomics(module)) check_destinations(module);
  Forms forms(module, rules);
  StoredAccess stored(module, rules);
  Vec<Inst*> accesses(module.arena);
  for (Global* global : module.globals) {
    if (global->space != Space::Workgroup) continue;
    accesses.clear();
    collect_accesses(global, accesses);
    if (!check_atomics(module, accesses.list())) continue;
    const Type* type = global->type->element;
    const Usage* usage = find_usage(module.arena, rules, type, accesses.list());
    if (!usage) continue;

    // An access reads its type from its pointer, so the old pointers need a root of the old type.
    Inst* former = module.make_inst(Op::Var, global->type, {});
    global->replace_uses_with(former);
    const StoredVariable variable{.global = global, .type = type, .form = forms.of_variable(type, usage)};
    global->type = module.types.pointer(variable.form->type);
    for (Inst* access : accesses) stored.rewrite(access, variable);
    remove_unused_parts(former);
  }
}

}  // namespace refract::ir
