#include "backends/msl/guard_discard.h"

#include "ir/passes/skip_writes.h"
#include "ir/stage_reach.h"

namespace refract::msl {

using namespace ir;

namespace {

bool asks_if_helper(const Inst* inst) { return inst->op == Op::IsHelperLane; }
bool discards(const Inst* inst) { return inst->op == Op::Discard; }
bool depends_on_discard(const Inst* inst) { return asks_if_helper(inst) || writes_resource(inst); }

}  // namespace

void guard_discard(Module& module) {
  for (const Stage stage : {Stage::Vertex, Stage::Compute}) {
    if (!module.may_use(Op::IsHelperLane)) break;
    for (Inst* inst : claim_for_stage(module, stage, &asks_if_helper))
      inst->replace_with(module.zero(inst->type));
  }
  if (!module.may_use(Op::Discard)) return;

  bool is_needed = false;
  for (const EntryPoint* entry : module.entries) {
    is_needed |= reaches(module, *entry, &discards) && reaches(module, *entry, &depends_on_discard);
  }
  if (!is_needed) return;

  Global* flag = module.add_global(Space::Private, module.types.boolean(), module.name("is_discarded"));
  const auto is_affected = [](const Inst* inst) { return discards(inst) || depends_on_discard(inst); };
  for (Inst* inst : claim_for_stage(module, Stage::Pixel, is_affected)) {
    Builder builder(module, inst);
    if (discards(inst)) {
      builder.store(flag, builder.boolean(true));
    } else if (asks_if_helper(inst)) {
      inst->replace_with(
          builder.apply(Op::Or, {builder.add(Op::IsHelperLane, inst->type, {}), builder.load(flag)}));
    } else {
      skip_if_set(builder, flag, inst);
    }
  }
}

}  // namespace refract::msl
