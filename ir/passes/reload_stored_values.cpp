#include "ir/passes/reload_stored_values.h"

#include "ir/builder.h"

namespace refract::ir {

void reload_stored_values(Module& module) {
  for_each_inst(module, [&](Inst* store) {
    if (store->op != Op::Store) return;
    Value* variable = store->operand(0);
    Inst* value = store->previous;
    const bool is_local = variable->as(Op::Var) || variable->kind == ValueKind::Parameter;
    if (!is_local || value != store->operand(1) || value->name || value->has_one_use() ||
        value->op == Op::Load)
      return;
    Builder builder(module);
    builder.move_after(store);
    value->replace_uses_with(builder.load(variable));
    store->set_operand(1, value);
  });
}

}  // namespace refract::ir
