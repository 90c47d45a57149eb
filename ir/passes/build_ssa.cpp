#include "ir/passes/build_ssa.h"

#include "ir/builder.h"
#include "ir/jumps.h"
#include "ir/passes/local_variables.h"

namespace refract::ir {
namespace {

/// A construct costs its paths times its variables. Only one of them may pass this, so time stays linear.
constexpr u32 kMany = 32;

/// An `if`, `switch` or `loop`.
struct Construct {
  Vec<Inst*> variables;  // Declared outside it and assigned inside.
  u32 paths = 0;
};

class SsaBuilder {
 public:
  explicit SsaBuilder(Module& module) : module_(module) {}

  void run(const Function* function) {
    Vec<Inst*> variables(arena_);
    for_each_inst(function->body, [&](Inst* inst) {
      if (!inst->blocks.empty())
        constructs_[inst] = arena_.make<Construct>(Vec<Inst*>(arena_), static_cast<u32>(inst->blocks.size()));
      if (is_jump(inst->op)) ++constructs_[destinations_of(inst).construct]->paths;
      if (inst->op == Op::Var) variables.push(inst);
    });
    variables.remove_if([&](Inst* variable) { return !promote(variable); });
    rename(function->body);
    for (Inst* variable : variables) remove_with_users(variable);
  }

 private:
  /// Finds the constructs that need a phi for `variable`. False if it must stay in memory.
  bool promote(Inst* variable) {
    stores_.clear();
    if (!is_plain_local(variable) || variable->type->has_resource || !find_stores(variable)) return false;
    assigners_.clear();
    for (const Inst* store : stores_) {
      for (const Block* block = store->block; block != variable->block; block = block->owner->block) {
        // What a loop's header declares has no value for the loop to pass in.
        if (block->owner == variable->block->owner) return false;
        if (!assignments_.add({block->owner, variable})) break;
        const Construct* construct = assigners_.push(constructs_[block->owner]);
        if (construct->paths > kMany && construct->variables.size() == kMany) return false;
      }
    }
    for (Construct* construct : assigners_) construct->variables.push(variable);
    current_[variable] = module_.zero(variable->type->element);
    return true;
  }

  /// False if `pointer` has a use that a value cannot serve.
  bool find_stores(Inst* pointer) {
    const Inst* whole = pointer->op == Op::Access ? pointer->operand(0)->as(Op::Var) : nullptr;
    const bool can_store = pointer->op == Op::Var || (whole && whole->type->element->is(TypeKind::Vector));
    for (const Use* use : pointer->uses()) {
      Inst* user = use->user;
      if (is_store(user) && can_store) {
        stores_.push(user);
      } else if (user->op != Op::Load && !(is_fixed_access(user) && find_stores(user))) {
        return false;
      }
    }
    return true;
  }

  /// Walks the code in order, knowing each variable's current value.
  void rename(const Block* block) {
    for (Inst* inst : block->insts()) {
      Builder builder(module_, inst);
      Value* variable = inst->op == Op::Load || is_store(inst) ? root_of(inst->operand(0)) : inst;
      if (!inst->blocks.empty()) {
        rename_construct(inst);
      } else if (is_jump(inst->op)) {
        const Destinations destinations = destinations_of(inst);
        pass(inst, current_values(destinations.construct));
        if (destinations.if_false && inst->block == destinations.construct->blocks[2])
          pass(inst, current_values(destinations.construct));
      } else if (!current_.contains(variable) || inst->operands.empty()) {
        continue;
      } else if (inst->op == Op::Load) {
        inst->replace_with(part_at(builder, current_[variable], inst->operand(0)));
      } else {
        assign(builder, variable, value_after(builder, inst));
      }
    }
  }

  /// What the whole variable holds after this `var` or store.
  Value* value_after(Builder& builder, const Inst* store) {
    Value* stored = store->operands.back().value;
    if (store->op == Op::Var || (store->op == Op::Store && store->operand(0)->as(Op::Var))) return stored;
    const Inst* access = store->operand(0)->as(Op::Access);
    const u32 lanes = access ? static_cast<u32>(access->operand(1)->as<Constant>()->bits) : store->immediate;
    return with_lanes(builder, current_[root_of(store->operand(0))], lanes, stored);
  }

  /// `vector`, with `stored` in those lanes. Neighbours from one source stay together, as a swizzle.
  static Value* with_lanes(Builder& builder, Value* vector, u32 lanes, Value* stored) {
    Value* sources[] = {vector, vector, vector, vector};
    u32 picks[] = {0, 1, 2, 3};
    for (u32 i = 0; i < stored->type->count; ++i) {
      sources[lane_of(lanes, i)] = stored;
      picks[lane_of(lanes, i)] = i;
    }
    Value* parts[4];
    size_t count = 0;
    for (size_t start = 0, end = 1; end <= vector->type->count; ++end) {
      if (end < vector->type->count && sources[end] == sources[start]) continue;
      parts[count++] = builder.swizzle(sources[start], List<u32>(picks + start, end - start));
      start = end;
    }
    return builder.construct(vector->type, List<Value*>(parts, count));
  }

  /// The value takes the variable's name, by which `leave_ssa` puts it back there.
  void assign(Builder& builder, const Value* variable, Value* value) {
    if (variable->name && (value->name || !value->as<Inst>())) value = builder.let(value, variable->name);
    if (variable->name) value->name = variable->name;
    current_[variable] = value;
  }

  void rename_construct(Inst* construct) {
    const List<Value*> before = current_values(construct);
    if (construct->op == Op::Loop) {
      const List<Value*> repeated = make_phis(construct);
      rename(construct->blocks[0]);
      rename(construct->blocks[1]);
      insert(make_phis(construct), construct->blocks[2]->first);
      rename(construct->blocks[2]);
      insert(repeated, construct->blocks[0]->first);
      pass(construct, before);
    } else {
      for (const Block* block : construct->blocks) {
        set_current_values(construct, before);
        rename(block);
      }
    }
    insert(make_phis(construct), construct->next);
  }

  List<Inst*> variables_of(const Inst* construct) const {
    return constructs_.get(construct)->variables.list();
  }

  List<Value*> current_values(const Inst* construct) {
    Vec<Value*> values(arena_);
    for (const Inst* variable : variables_of(construct)) values.push(current_[variable]);
    return values.list();
  }

  void set_current_values(const Inst* construct, List<Value*> values) {
    for (u32 i = 0; i < values.count(); ++i) current_[variables_of(construct)[i]] = values[i];
  }

  /// They become the current values, but are in no block yet.
  List<Value*> make_phis(const Inst* construct) {
    for (const Inst* variable : variables_of(construct)) {
      Inst* phi = module_.make_inst(Op::Phi, variable->type->element, {});
      phi->name = variable->name;
      phi->loc = construct->loc;
      current_[variable] = phi;
    }
    return current_values(construct);
  }

  static void insert(List<Value*> phis, Inst* before) {
    for (Value* phi : phis) before->block->insert(phi->as<Inst>(), before);
  }

  void pass(Inst* jump, List<Value*> arguments) {
    Vec<Value*> operands(arena_);
    for (const Use& use : jump->operands) operands.push(use.value);
    operands.append(arguments);
    module_.set_operands(jump, operands.list());
  }

  Module& module_;
  Arena& arena_ = module_.arena;
  Map<const Inst*, Construct*> constructs_{arena_};
  Set<Pair<const Inst*, const Inst*>> assignments_{arena_};
  Map<const Value*, Value*> current_{arena_};  // Has only the variables that are promoted.
  Vec<Inst*> stores_{arena_};
  Vec<Construct*> assigners_{arena_};
};

}  // namespace

void build_ssa(Module& module) {
  if (!module.may_use(Op::Var)) return;
  SsaBuilder builder(module);
  for (const Function* function : module.functions) builder.run(function);
}

}  // namespace refract::ir
