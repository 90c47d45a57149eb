#include "backends/glsl/defer_discard.h"

#include "backends/glsl/program.h"
#include "ir/passes/skip_writes.h"

namespace refract::glsl {
namespace {

using namespace ir;

/// What running some code may do.
struct Summary {
  bool discards = false;
  bool needs_neighbours = false;
  bool needs_them_after_discard = false;

  void add_alternative(const Summary& other) {
    discards |= other.discards;
    needs_neighbours |= other.needs_neighbours;
    needs_them_after_discard |= other.needs_them_after_discard;
  }
  void add_next(const Summary& next) {
    needs_them_after_discard |= discards && next.needs_neighbours;
    add_alternative(next);
  }
};

Summary summarize(const Block* block, const Map<const Function*, Summary>& functions) {
  Summary all;
  for (const Inst* inst : block->insts()) {
    Summary own;
    for (const Block* nested : inst->blocks) own.add_alternative(summarize(nested, functions));
    if (inst->op == Op::Loop) own.add_next(own);
    if (inst->op == Op::Call) {
      own = functions.get(inst->callee());
    } else if (inst->blocks.empty()) {
      own = {inst->op == Op::Discard, (inst->effects() & kConvergent) != 0};
    }
    all.add_next(own);
  }
  return all;
}

}  // namespace

void defer_discard(Module& module) {
  if (!module.may_use(Op::Discard)) return;
  const Function* entry = Program::of(module).entry.function;
  Map<const Function*, Summary> summaries(module.arena);
  for (const Function* function : callees_first(module)) {
    const Summary summary = summarize(function->body, summaries);
    summaries[function] = summary;
  }
  if (!summaries.get(entry).needs_them_after_discard) return;

  Global* flag = module.add_global(Space::Private, module.types.boolean(), module.name("is_discarded"));
  for_each_inst(module, [&](Inst* inst) {
    Builder builder(module, inst);
    if (inst->op == Op::Discard) {
      inst->replace_with(builder.store(flag, builder.boolean(true)));
    } else if (inst->op == Op::Return && inst->function() == entry) {
      builder.if_then(builder.load(flag), [&] { builder.add(Op::Discard, nullptr, {}); });
    } else if (writes_resource(inst)) {
      skip_if_set(builder, flag, inst);
    }
  });
}

}  // namespace refract::glsl
