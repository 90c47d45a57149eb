#include "ir/passes/trace_resources.h"

#include "ir/clone.h"
#include "ir/range.h"
#include "ir/stage.h"

namespace refract::ir {
namespace {

constexpr Error<1> kTooManyCopies{"too-many-copies",
                                  "'{}' is passed too many combinations of resources to be copied for each"};

/// Combinations can double with each level of calls.
constexpr u32 kMaxCopies = 10000;

using Facts = Map<const Value*, const Origins*>;

/// What each of a function's variables holds at one point.
using State = std::span<const Origins*>;

bool holds_resource(const Value* value) { return value->type->has_resource; }
bool is_pointer(const Value* value) { return value->type->is(TypeKind::Pointer); }

/// A function's pointer parameters and locals that hold resources.
struct Variables {
  Vec<const Type*> types;
  Map<const Value*, u32> positions;
};

/// A function, as it runs with one set of arguments.
struct Instance {
  Function* function;
  const Variables* variables;
  List<const Origins*> arguments;  // For a pointer, what it points to.
  Facts facts;
  Map<const Inst*, Instance*> callees;
  Map<const Inst*, State> loop_starts;
  Vec<Instance*> callers;
  State final_state;
  const Origins* result = nullptr;
  bool is_queued = false;
  bool reads_statics = false;
  Function* copy = nullptr;
};

/// Runs each instance over sets of resources instead of values, until nothing more is learnt.
class Tracer {
 public:
  explicit Tracer(Module& module)
      : arena_(module.arena),
        sets_(module.arena),
        variables_(module.arena),
        instances_(module.arena),
        queue_(module.arena),
        statics_(module.arena),
        static_readers_(module.arena) {}

  Instance* instance_of(Function* function, List<const Origins*> arguments) {
    const Pair<const Function*, const Origins*> key{function, sets_.of_parts(arguments)};
    if (Instance* known = instances_.get(key)) return known;
    const Variables* variables = variables_of(function);
    Instance* instance = arena_.make<Instance>(
        function, variables, arguments, Facts(arena_), Map<const Inst*, Instance*>(arena_),
        Map<const Inst*, State>(arena_), Vec<Instance*>(arena_), empty_state(*variables));
    enqueue(instance);
    return instances_[key] = instance;
  }

  /// False if it reported an error.
  bool run(Diagnostics& diagnostics) {
    while (!queue_.empty()) {
      current_ = queue_.pop();
      if (instances_.size() - variables_.size() > kMaxCopies) {
        diagnostics.report(current_->function->loc, kTooManyCopies, current_->function->name);
        return false;
      }
      current_->is_queued = false;
      run_current();
    }
    return true;
  }

  OriginSets& sets() { return sets_; }

 private:
  /// Where the states that reach `break` and `continue` gather.
  struct Exits {
    State broken;
    State continued;
  };

  const Variables* variables_of(const Function* function) {
    if (const Variables* known = variables_.get(function)) return known;
    Variables* variables = arena_.make<Variables>(Vec<const Type*>(arena_), Map<const Value*, u32>(arena_));
    const auto add = [&](const Value* variable) {
      if (!holds_resource(variable) || !is_pointer(variable)) return;
      variables->positions[variable] = variables->types.size();
      variables->types.push(variable->type->element);
    };
    for (const Parameter* parameter : function->parameters) add(parameter);
    for_each_inst(function->body, [&](const Inst* inst) {
      if (inst->op == Op::Var) add(inst);
    });
    return variables_[function] = variables;
  }

  State empty_state(const Variables& variables) {
    return arena_.array<const Origins*>(variables.types.size());
  }
  State empty_state() { return empty_state(*current_->variables); }
  State copy_of(State state) { return arena_.copy(List<const Origins*>(state)); }

  void enqueue(Instance* instance) {
    if (instance->is_queued) return;
    instance->is_queued = true;
    queue_.push(instance);
  }

  /// True if `known` grew.
  bool learn(const Origins*& known, const Origins* more, const Type* type) {
    const Origins* before = known;
    known = sets_.join(known, more, type);
    return known != before;
  }

  bool merge(State into, State from) {
    bool has_grown = false;
    for (u32 i = 0; i < into.size(); ++i) has_grown |= learn(into[i], from[i], current_->variables->types[i]);
    return has_grown;
  }

  void record(const Value* value, const Origins* origins) {
    learn(current_->facts[value], origins, value->type);
  }

  const Origins* origins_of(Value* value) {
    Global* global = value->as<Global>();
    return global && global->space == Space::Resource ? sets_.of(global) : current_->facts.get(value);
  }

  void run_current() {
    state_ = empty_state();
    for (u32 i = 0; i < current_->arguments.count(); ++i) {
      Parameter* parameter = current_->function->parameters[i];
      if (!holds_resource(parameter)) continue;
      is_pointer(parameter) ? store(parameter, current_->arguments[i])
                            : record(parameter, current_->arguments[i]);
    }
    run_block(current_->function->body, {});
    leave_function(nullptr);
  }

  void leave_function(Value* result) {
    bool has_grown = merge(current_->final_state, state_);
    if (result && holds_resource(result))
      has_grown |= learn(current_->result, origins_of(result), result->type);
    if (!has_grown) return;
    for (Instance* caller : current_->callers) enqueue(caller);
  }

  void run_block(const Block* block, const Exits& exits) {
    for (Inst* inst : block->insts()) {
      switch (inst->op) {
        case Op::If:
        case Op::Switch: run_branches(inst, exits); break;
        case Op::Loop: run_loop(inst); break;
        case Op::Call: run_call(inst); break;
        case Op::Store:
          if (holds_resource(inst->operand(1))) store(inst->operand(0), origins_of(inst->operand(1)));
          break;
        default:
          if (is_terminator(inst->op)) {
            run_terminator(inst, exits);
          } else if (holds_resource(inst)) {
            run_value(inst);
          }
      }
    }
  }

  void run_terminator(const Inst* inst, const Exits& exits) {
    Value* value = inst->operands.empty() ? nullptr : inst->operand(0);
    if (inst->op == Op::Yield) {
      if (value && holds_resource(value)) record(inst->block->owner, origins_of(value));
      return;
    }
    if (inst->op == Op::Return) leave_function(value);
    if (inst->op == Op::Break) merge(exits.broken, state_);
    if (inst->op == Op::Continue) merge(exits.continued, state_);
    state_ = empty_state();
  }

  void run_branches(const Inst* inst, const Exits& outer) {
    const State before = state_;
    const State after = empty_state();
    const Exits exits{inst->op == Op::Switch ? after : outer.broken, outer.continued};
    for (const Block* block : inst->blocks) {
      state_ = copy_of(before);
      run_block(block, exits);
      merge(after, state_);
    }
    state_ = after;
  }

  void run_loop(const Inst* loop) {
    // Starting from what earlier visits found keeps nested loops from multiplying their rounds.
    if (!current_->loop_starts.contains(loop)) current_->loop_starts[loop] = empty_state();
    const State start = current_->loop_starts.get(loop);
    const Exits exits{empty_state(), empty_state()};
    merge(start, state_);
    do {
      state_ = copy_of(start);
      run_block(loop->blocks[0], exits);
      merge(exits.broken, state_);
      run_block(loop->blocks[1], exits);
      merge(state_, exits.continued);
      run_block(loop->blocks[2], exits);
      if (!loop->blocks[2]->last->operands.empty()) merge(exits.broken, state_);
    } while (merge(start, state_));
    state_ = exits.broken;
  }

  void run_call(Inst* call) {
    Function* function = call->callee();
    const State arguments = arena_.array<const Origins*>(function->parameters.size());
    for (u32 i = 0; i < arguments.size(); ++i) {
      Value* argument = call->operand(i + 1);
      if (holds_resource(argument))
        arguments[i] = is_pointer(argument) ? load(argument) : origins_of(argument);
    }
    Instance* callee = instance_of(function, arguments);
    if (current_->callees.get(call) != callee) callee->callers.push(current_);
    current_->callees[call] = callee;

    if (holds_resource(call)) record(call, callee->result);
    for (u32 i = 0; i < arguments.size(); ++i) {
      const u32* position = callee->variables->positions.find(function->parameters[i]);
      if (position) store(call->operand(i + 1), callee->final_state[*position]);
    }
  }

  void run_value(Inst* inst) {
    Value* first = inst->operands.empty() ? nullptr : inst->operand(0);
    switch (inst->op) {
      case Op::Var: store(inst, first ? origins_of(first) : nullptr); break;
      case Op::Load: record(inst, load(first)); break;
      case Op::Let:
      case Op::Bitcast: record(inst, origins_of(first)); break;
      case Op::Extract: record(inst, sets_.part(origins_of(first), first->type, inst->immediate)); break;
      case Op::Index: record(inst, part_at(origins_of(first), first->type, inst->operand(1))); break;
      case Op::Construct: {
        const State parts = arena_.array<const Origins*>(inst->operand_count());
        for (u32 i = 0; i < parts.size(); ++i) parts[i] = origins_of(inst->operand(i));
        record(inst, sets_.of_parts(parts));
        break;
      }
      default: break;
    }
  }

  static u32 constant_index(Value* index) {
    const Constant* constant = constant_of(index);
    return constant ? static_cast<u32>(min(constant->bits, u64{kUnset - 1})) : kUnset;
  }

  const Origins* part_at(const Origins* whole, const Type* type, Value* index) {
    const u32 position = constant_index(index);
    if (position != kUnset) return sets_.part(whole, type, position);
    const Range range = range_of(index);
    const auto bound = [](double limit) { return static_cast<u32>(min(max(limit, 0.0), double{kUnset})); };
    return sets_.any_part(whole, type, bound(range.low), bound(range.high));
  }

  const Origins* load(Value* pointer) {
    if (const Inst* access = pointer->as(Op::Access)) {
      Value* whole = access->operand(0);
      return part_at(load(whole), whole->type->element, access->operand(1));
    }
    if (const u32* position = current_->variables->positions.find(pointer)) return state_[*position];
    if (!current_->reads_statics) static_readers_.push(current_);
    current_->reads_statics = true;
    return statics_.get(pointer);
  }

  void store(Value* pointer, const Origins* value) {
    if (const Inst* access = pointer->as(Op::Access)) {
      Value* whole = access->operand(0);
      store(whole,
            sets_.with_part(load(whole), whole->type->element, constant_index(access->operand(1)), value));
    } else if (const u32* position = current_->variables->positions.find(pointer)) {
      state_[*position] = value;
    } else if (learn(statics_[pointer], value, pointer->type->element)) {
      for (Instance* reader : static_readers_) enqueue(reader);
    }
  }

  Arena& arena_;
  OriginSets sets_;
  Map<const Function*, const Variables*> variables_;
  Map<Pair<const Function*, const Origins*>, Instance*> instances_;
  Vec<Instance*> queue_;
  Facts statics_;
  Vec<Instance*> static_readers_;
  Instance* current_ = nullptr;
  State state_;
};

/// The instances that calls lead to in the end. Those met on the way saw only part of their arguments.
List<Instance*> reached_from(Arena& arena, List<Instance*> roots) {
  Vec<Instance*> reached(arena, roots);
  Set<const Instance*> seen(arena);
  for (u32 i = 0; i < reached.size(); ++i) {
    const Instance* caller = reached[i];
    for_each_inst(caller->function->body, [&](const Inst* inst) {
      Instance* callee = inst->op == Op::Call ? caller->callees.get(inst) : nullptr;
      if (callee && seen.add(callee)) reached.push(callee);
    });
  }
  return reached.list();
}

/// The name of the first resource that tells `instance` from `other`, an instance of the same function.
string_view distinction(Arena& arena, const Instance& instance, const Instance& other) {
  for (u32 i = 0; i < instance.arguments.count(); ++i) {
    const Origins* argument = instance.arguments[i];
    if (!argument || argument == other.arguments[i] || !argument->only()) continue;
    const auto [global, element] = *argument->only();
    return global->type->is(TypeKind::Array) ? format(arena, "_{}_{}", global->name, element)
                                             : format(arena, "_{}", global->name);
  }
  return {};
}

/// Gives each instance a function of its own, and gathers what is known of their values.
void separate(Module& module, List<Instance*> instances, Facts& facts) {
  struct Call {
    Inst* inst;
    const Instance* callee;
  };
  Vec<Call> calls(module.arena);
  Map<const Function*, Pair<const Instance*, const Instance*>> first_two(module.arena);
  for (Instance* instance : instances) {
    Cloner cloner(module);
    auto& [first, second] = first_two[instance->function];
    instance->copy = first ? cloner.clone(instance->function) : instance->function;
    if (!second) (first ? second : first) = instance;

    const auto transfer = [&](Value* value) {
      if (holds_resource(value)) facts[cloner.mapped(value)] = instance->facts.get(value);
    };
    for (Parameter* parameter : instance->function->parameters) transfer(parameter);
    for_each_inst(instance->function->body, [&](Inst* inst) {
      transfer(inst);
      if (inst->op == Op::Call) calls.push({cloner.mapped(inst)->as<Inst>(), instance->callees.get(inst)});
    });
  }
  for (const Call& call : calls) call.inst->set_operand(0, call.callee->copy);
  for (const Instance* instance : instances) {
    const auto [first, second] = first_two.get(instance->function);
    if (!second) continue;
    const string_view suffix = distinction(module.arena, *instance, instance == first ? *second : *first);
    instance->copy->name = module.name(format(module.arena, "{}{}", instance->copy->name, suffix));
  }
}

}  // namespace

Map<const Value*, const Origins*> trace_resources(Module& module) {
  Tracer tracer(module);
  Vec<Instance*> roots(module.arena);
  for (const EntryPoint* entry : module.entries) roots.push(tracer.instance_of(entry->function, {}));
  Facts facts(module.arena);
  if (!tracer.run(module.context.diagnostics)) return facts;
  for (Global* global : module.globals) {
    if (global->space == Space::Resource) facts[global] = tracer.sets().of(global);
  }
  separate(module, reached_from(module.arena, roots.list()), facts);
  return facts;
}

}  // namespace refract::ir
