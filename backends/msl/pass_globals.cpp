#include "backends/msl/pass_globals.h"

#include <algorithm>

#include "backends/msl/program.h"

namespace refract::msl {

using namespace ir;

namespace {

/// An entry point's own stores are statements, so no argument is copied before a store that it should follow.
bool can_pass_by_value(const Global* global) {
  if (global->space != Space::Private || !global->type->element->is_scalar_or_vector()) return false;
  for (const Use* use : global->uses()) {
    const Inst* user = use->user;
    if (user->op != Op::Load && !(user->op == Op::Store && user->function()->entry)) return false;
  }
  return true;
}

}  // namespace

void pass_globals(Module& module) {
  Program& program = Program::of(module);
  const std::span<u32> positions = module.arena.array<u32>(module.value_count());
  const std::span<const Function*> last_users = module.arena.array<const Function*>(module.globals.size());
  for (u32 i = 0; i < module.globals.size(); ++i) positions[module.globals[i]->id] = i;

  for (const Global* global : module.globals) {
    if (can_pass_by_value(global)) program.passed_by_value.add(global);
  }

  Vec<u32> needed(module.arena);
  for (const Function* function : callees_first(module)) {
    needed.clear();
    const auto need = [&](const Global* global) {
      const u32 position = positions[global->id];
      if (global->variable || global->space == Space::Override || last_users[position] == function) return;
      last_users[position] = function;
      needed.push(position);
    };
    for_each_inst(function->body, [&](Inst* inst) {
      for (const Use& operand : inst->operands) {
        if (const Global* global = operand.value->as<Global>()) need(global);
      }
      if (inst->op != Op::Call) return;
      for (const Global* global : program.globals.get(inst->callee())) need(global);
    });
    std::make_heap(needed.begin(), needed.end());
    std::sort_heap(needed.begin(), needed.end());
    const std::span<Global*> globals = module.arena.array<Global*>(needed.size());
    for (u32 i = 0; i < needed.size(); ++i) globals[i] = module.globals[needed[i]];
    program.globals[function] = List<Global*>(globals);
  }
}

}  // namespace refract::msl
