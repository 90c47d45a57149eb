#include "ir/passes/propagate_constants.h"

#include "ir/evaluate.h"
#include "ir/jumps.h"

namespace refract::ir {
namespace {

/// A value goes from unseen to a constant, and from there to varying. So each is visited twice at most.
class Propagator {
 public:
  explicit Propagator(Module& module) : module_(module) {}

  void run(const Function* function) {
    reach(function->body->first);
    while (!reached_.empty() || !varied_.empty())
      reached_.empty() ? tell_users(varied_.pop()) : visit(reached_.pop());
    for_each_inst(function->body, [&](Inst* inst) {
      Constant* constant = known(inst);
      if (!constant) return;
      // Jumps keep their copies, so that `leave_ssa` leaves each assignment where the author put it.
      const bool is_copy = inst->op == Op::Let || inst->op == Op::Phi;
      for (Use* use : inst->uses()) {
        if (!is_copy || !is_argument(*use)) use->set(constant);
      }
    });
  }

 private:
  struct State {
    Constant* constant = nullptr;
    bool is_varying = false;
    bool is_reached = false;
  };

  /// Null if it varies.
  Constant* known(Value* value) const {
    return value->as<Inst>() ? states_[value->id].constant : value->as<Constant>();
  }

  /// Takes note that `inst` may be `constant`, or anything if that is null.
  void meet(Inst* inst, Constant* constant) {
    State& state = states_[inst->id];
    if (state.is_varying || (state.constant && constant && state.constant->equals(*constant))) return;
    if (state.constant) varied_.push(inst);
    state.is_varying = state.constant || !constant;
    state.constant = state.is_varying ? nullptr : constant;
  }

  void reach(Inst* inst) {
    if (!states_[inst->id].is_reached) reached_.push(inst);
    states_[inst->id].is_reached = true;
  }

  void tell_users(const Inst* varying) {
    for (Use* use : varying->uses()) {
      Inst* user = use->user;
      if (Inst* receiver = receivers_.get(use)) {
        meet(receiver, nullptr);
      } else if (states_[user->id].is_reached && !is_argument(*use)) {
        user->op < Op::Var ? meet(user, nullptr) : visit(user);
      }
    }
  }

  void visit(Inst* inst) {
    if (is_jump(inst->op)) return visit_jump(inst);
    if (!inst->blocks.empty()) {
      const Constant* selector = known(inst->operand(0));
      if (selector) return reach(chosen_block(inst, selector->bits)->first);
      for (const Block* block : inst->blocks) reach(block->first);
    } else if (inst->next) {
      if (inst->op != Op::Phi) meet(inst, evaluated(inst));
      reach(inst->next);
    }
  }

  Constant* evaluated(const Inst* inst) {
    if (inst->op >= Op::Var || inst->type->has_resource || inst->is_min_precision) return nullptr;
    operands_.clear();
    for (const Use& use : inst->operands) {
      if (!operands_.push(known(use.value))) return nullptr;
    }
    return evaluate(module_, inst->op, inst->type, operands_.list(), inst->immediate);
  }

  void visit_jump(Inst* jump) {
    const Destinations destinations = destinations_of(jump);
    const Constant* test = destinations.if_false ? known(jump->operand(0)) : nullptr;
    u32 index = own_operand_count(jump);
    if (index > 0 && !destinations.if_false) send(jump->operands[0], destinations.construct);
    for (Inst* first : {destinations.usual, destinations.if_false}) {
      const bool is_taken = first && (!test || test->is_zero() == (first == destinations.if_false));
      for_each_phi(first, [&](Inst* phi) {
        if (is_taken) send(jump->operands[index], phi);
        ++index;
      });
      if (is_taken) reach(first);
    }
  }

  void send(const Use& use, Inst* receiver) {
    receivers_[&use] = receiver;
    meet(receiver, known(use.value));
  }

  Module& module_;
  Arena& arena_ = module_.arena;
  std::span<State> states_ = arena_.array<State>(module_.value_count());
  Map<const Use*, Inst*> receivers_{arena_};  // The phi or construct that each jump taken so far feeds.
  Vec<Inst*> reached_{arena_};                // Yet to be visited.
  Vec<Inst*> varied_{arena_};                 // Their users still take them to be constant.
  Vec<Constant*> operands_{arena_};
};

}  // namespace

void propagate_constants(Module& module) {
  Propagator propagator(module);
  for (const Function* function : module.functions) propagator.run(function);
}

}  // namespace refract::ir
