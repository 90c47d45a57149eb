#include "ir/passes/lower_atomics.h"

#include "ir/passes/stored_access.h"

namespace refract::ir {

void lower_atomics(Module& module, const MemoryRules& rules) {
  Forms forms(module, rules);
  StoredAccess stored(module, rules);
  Vec<Inst*> accesses(module.arena);
  for (Global* global : module.globals) {
    if (global->space != Space::Workgroup) continue;
    accesses.clear();
    collect_accesses(global, accesses);
    if (!check_atomics(module, rules, accesses.list())) continue;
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
