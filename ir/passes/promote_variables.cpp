#include "ir/passes/promote_variables.h"

#include "ir/passes/local_variables.h"

namespace refract::ir {
namespace {

class Promoter {
 public:
  explicit Promoter(Module& module)
      : module_(module),
        order_(module.arena.array<u32>(module.value_count())),
        variables_(module.arena),
        loads_(module.arena) {}

  void run(Function* function) {
    variables_.clear();
    u32 next = 0;
    for_each_inst(function->body, [&](Inst* inst) {
      order_[inst->id] = next++;
      if (inst->op == Op::Var) variables_.push(inst);
    });
    for (Inst* variable : variables_) promote(variable);
  }

 private:
  /// False if anything but loads of fixed parts uses `pointer`, beside one whole store.
  bool find_loads(const Inst* pointer) {
    for (const Use* use : pointer->uses()) {
      Inst* user = use->user;
      if (user->op == Op::Load) {
        loads_.push(user);
      } else if (user->op == Op::Store && pointer->op == Op::Var && !store_) {
        store_ = user;
      } else if (!is_fixed_access(user) || !find_loads(user)) {
        return false;
      }
    }
    return true;
  }

  /// Whether every path to each load passes `inst`: they follow it within its block.
  bool reaches_all_loads(const Inst* inst) const {
    for (const Inst* load : loads_) {
      if (order_[load->id] < order_[inst->id] || order_[load->id] > order_[inst->block->last->id])
        return false;
    }
    return true;
  }

  void promote(Inst* variable) {
    store_ = nullptr;
    loads_.clear();
    if (!find_loads(variable)) return;
    Inst* assignment = store_ ? store_ : variable;
    if (assignment->operands.empty() || !reaches_all_loads(assignment)) return;

    Builder builder(module_, assignment);
    builder.loc = variable->loc;
    builder.is_precise = variable->is_precise;
    Value* value = assignment->operands.back().value;
    const bool needs_name = variable->name && variable->name != value->name && !value->type->has_resource;
    if (needs_name) {
      value = builder.let(value, variable->name);
      value->is_min_precision = variable->is_min_precision;
    }
    for (Inst* load : loads_) {
      builder.move_before(load);
      load->replace_with(part_at(builder, value, load->operand(0)));
    }
    remove_with_users(variable);
  }

  Module& module_;
  std::span<u32> order_;  // By id: the position in the function's text.
  Vec<Inst*> variables_;
  Vec<Inst*> loads_;
  Inst* store_ = nullptr;
};

}  // namespace

void promote_variables(Module& module) {
  if (!module.may_use(Op::Var)) return;
  Promoter promoter(module);
  for (Function* function : module.functions) promoter.run(function);
}

}  // namespace refract::ir
