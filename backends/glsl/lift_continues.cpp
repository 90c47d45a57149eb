#include "backends/glsl/lift_continues.h"

#include "ir/builder.h"

namespace refract::glsl {
namespace {

using namespace ir;

Inst* innermost_switch_or_loop(const Inst* inst) {
  Inst* owner = inst->block->owner;
  while (owner->op == Op::If) owner = owner->block->owner;
  return owner;
}

}  // namespace

void lift_continues(Module& module) {
  if (!module.may_use(Op::Switch)) return;
  Vec<Inst*> pending(module.arena);
  for_each_inst(module, [&](Inst* inst) {
    if (inst->op == Op::Continue) pending.push(inst);
  });
  Map<const Inst*, Inst*> flags(module.arena);
  while (!pending.empty()) {
    Inst* jump = pending.pop();
    Inst* owner = innermost_switch_or_loop(jump);
    if (owner->op == Op::Loop) continue;
    Builder builder(module, owner);
    Inst*& flag = flags[owner];
    if (!flag) {
      flag = builder.var(module.types.boolean(), module.name("continues"), builder.boolean(false));
      builder.move_after(owner);
      builder.if_then(builder.load(flag), [&] { pending.push(builder.add(Op::Continue, nullptr, {})); });
    }
    builder.move_before(jump);
    builder.store(flag, builder.boolean(true));
    jump->replace_with(builder.add(Op::Break, nullptr, {}));
  }
}

}  // namespace refract::glsl
