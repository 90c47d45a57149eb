#include "ir/stage_reach.h"

#include "ir/clone.h"
#include "ir/stage_builder.h"

namespace refract::ir {

namespace {

List<Function*> reached_from(Module& module, Callback<bool(const EntryPoint&)> is_root) {
  Vec<Function*> roots(module.arena);
  for (const EntryPoint* entry : module.entries) {
    if (is_root(*entry)) roots.push(entry->function);
  }
  return callees_first(module, roots.list());
}

}  // namespace

List<Inst*> claim_for_stage(Module& module, Stage stage, Callback<bool(const Inst*)> is_wanted) {
  Vec<Inst*> claimed(module.arena);
  const List<Function*> own =
      reached_from(module, [&](const EntryPoint& entry) { return entry.stage == stage; });
  if (own.empty()) return {};
  Set<Function*> shared(module.arena);
  for (Function* function :
       reached_from(module, [&](const EntryPoint& entry) { return entry.stage != stage; })) {
    shared.add(function);
  }

  Map<Function*, Function*> copies(module.arena);
  for (Function* function : own) {
    bool differs = false;
    for_each_inst(function->body, [&](Inst* inst) {
      differs |= is_wanted(inst) || (inst->op == Op::Call && copies.contains(inst->callee()));
    });
    if (!differs) continue;
    if (shared.contains(function)) {
      Function* copy = Cloner(module).clone(function);
      copies[function] = copy;
      function = copy;
    }
    for_each_inst(function->body, [&](Inst* inst) {
      if (is_wanted(inst)) claimed.push(inst);
      if (inst->op == Op::Call && copies.contains(inst->callee()))
        inst->set_operand(0, copies.get(inst->callee()));
    });
  }
  return claimed.list();
}

void for_each_reached_inst(Module& module, const EntryPoint& entry, Callback<void(Inst*)> visit) {
  for (Function* function : callees_first(module, {entry.function})) for_each_inst(function->body, visit);
}

bool reaches(Module& module, const EntryPoint& entry, Callback<bool(const Inst*)> is_wanted) {
  bool found = false;
  for_each_reached_inst(module, entry, [&](Inst* inst) { found |= is_wanted(inst); });
  return found;
}

void replace_with_system_value(Module& module, Op op, SystemValue source, string_view name) {
  if (!module.may_use(op)) return;
  Global* copy = nullptr;
  for (EntryPoint* entry : module.entries) {
    if (!reaches(module, *entry, [&](const Inst* inst) { return inst->op == op; })) continue;
    Builder builder(module);
    Value* value = load_system_value(builder, *entry, source, module.types.uint32(), name);
    for_each_inst(entry->function->body, [&](Inst* inst) {
      if (inst->op == op) inst->replace_with(value);
    });
    if (!reaches(module, *entry, [&](const Inst* inst) { return inst->op == op; })) continue;
    if (!copy) copy = module.add_global(Space::Private, value->type, module.name(name));
    builder.move_after(value->as<Inst>());
    builder.store(copy, value);
  }
  for_each_inst(module, [&](Inst* inst) {
    if (inst->op != op) return;
    // With no copy, this is in a function that nothing calls.
    inst->replace_with(copy ? Builder(module, inst).load(copy) : module.zero(inst->type));
  });
}

}  // namespace refract::ir
