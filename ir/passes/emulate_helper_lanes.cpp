#include "ir/passes/emulate_helper_lanes.h"

#include "ir/stage_builder.h"
#include "ir/stage_reach.h"

namespace refract::ir {

void emulate_helper_lanes(Module& module) {
  if (!module.may_use(Op::IsHelperLane)) return;
  Builder b(module);
  Global* is_helper = module.add_global(Space::Private, b.types.boolean(), module.name("is_helper_lane"));
  for (EntryPoint* entry : module.entries) {
    if (entry->stage != Stage::Pixel) continue;
    if (!reaches(module, *entry, [](const Inst* inst) { return inst->op == Op::IsHelperLane; })) continue;
    Value* coverage = load_system_value(b, *entry, SystemValue::Coverage, b.types.uint32(), "coverage");
    b.store(is_helper, b.apply(Op::Equal, {coverage, b.uint32(0)}));
  }
  for_each_inst(module, [&](Inst* inst) {
    if (inst->op == Op::Discard) Builder(module, inst).store(is_helper, b.boolean(true));
    if (inst->op == Op::IsHelperLane) inst->replace_with(Builder(module, inst).load(is_helper));
  });
}

}  // namespace refract::ir
