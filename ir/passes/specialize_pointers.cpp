#include "ir/passes/specialize_pointers.h"

#include "ir/clone.h"
#include "ir/passes/simplify.h"
#include "ir/stage.h"

namespace refract::ir {
namespace {

bool has_root_parameter(const Function* function) {
  for (const Parameter* parameter : function->parameters) {
    if (parameter->needs_root) return true;
  }
  return false;
}

bool is_local(Value* root) { return root->as(Op::Var) || root->as<Parameter>(); }

/// Whether a callee can compute `value` again, from the operands that it is passed.
bool is_path_step(Value* value) {
  return value->as<Inst>() && value->type->is(TypeKind::Pointer) && !value->as(Op::Var);
}

/// Whether an operand of a step is part of the copy's code, not one of its parameters.
/// Array indices are passed even when they are constant, so that one copy serves every element.
bool is_built_in(const Inst* step, Value* operand) {
  if (operand->as<Global>()) return true;
  if (step->op != Op::Access || !constant_of(operand)) return false;
  const Type* whole = step->operand(0)->type->element;
  return !whole->is(TypeKind::Array) || whole->has_resource;
}

/// What one call asks of its callee.
struct CallShape {
  Text key;
  Vec<Value*> arguments;
  Name global;  // The first that it points into.
};

class PointerSpecializer {
 public:
  explicit PointerSpecializer(Module& module)
      : module_(module),
        written_(module.arena),
        copies_(module.arena),
        copy_counts_(module.arena),
        pending_(module.arena) {}

  void run() {
    for (Function* function : callees_first(module_)) {
      for (Parameter* parameter : function->parameters) {
        if (parameter->type->is(TypeKind::Pointer) && is_written(parameter)) written_.add(parameter);
      }
      if (!has_root_parameter(function)) pending_.push({function, function, {}});
    }
    for (u32 i = 0; i < pending_.size(); ++i) {
      for_each_inst(pending_[i].function->body, [&](Inst* inst) {
        if (inst->op == Op::Call && has_root_parameter(inst->callee())) redirect(inst);
      });
    }
    for (const Copy& copy : pending_) {
      if (!copy.global || copy_counts_.get(copy.original) < 2) continue;
      copy.function->name = module_.name(format(module_.arena, "{}_{}", copy.function->name, copy.global));
    }
  }

 private:
  struct Copy {
    Function* function;
    const Function* original;
    Name global;
  };

  bool is_written(Value* pointer) const {
    for (const Use* use : pointer->uses()) {
      Inst* user = use->user;
      const bool writes = user->op == Op::Access ? is_written(user)
                          : user->op == Op::Call
                              ? written_.contains(user->callee()->parameters[use->index() - 1])
                              : user->op != Op::Load;
      if (writes) return true;
    }
    return false;
  }

  void redirect(Inst* call) {
    Function* callee = call->callee();
    CallShape shape{Text(module_.arena), Vec<Value*>(module_.arena)};
    shape.key << callee->id;
    shape.arguments.push(callee);
    for (u32 i = 1; i < call->operand_count(); ++i) {
      if (callee->parameters[i - 1]->needs_root) {
        copy_part_of_local(call, i);
        describe(call->operand(i), shape);
      } else {
        shape.arguments.push(call->operand(i));
      }
    }
    Function* copy = copies_.get(shape.key.view());
    if (!copy) {
      copy = callee->has_one_use() ? callee : Cloner(module_).clone(callee);
      take_paths(copy, call);
      copies_[shape.key.view()] = copy;
      ++copy_counts_[callee];
      pending_.push({copy, callee, shape.global});
    }
    shape.arguments[0] = copy;
    module_.set_operands(call, shape.arguments.list());
  }

  void copy_part_of_local(Inst* call, u32 position) {
    Value* pointer = call->operand(position);
    Value* root = root_of(pointer);
    if (root == pointer || !is_local(root)) return;
    for (u32 i = 1; i < call->operand_count(); ++i) {
      if (i != position && root_of(call->operand(i)) == root) return;
    }
    Builder builder(module_, call);
    const Name name =
        module_.name(format(module_.arena, "{}_part", root->name ? root->name.text() : "local"));
    Inst* part = builder.var(pointer->type->element, name, builder.load(pointer));
    call->set_operand(position, part);
    if (!written_.contains(call->callee()->parameters[position - 1])) return;
    builder.move_after(call);
    builder.store(pointer, builder.load(part));
  }

  /// Adds the path's fixed parts to the key, and the rest to the arguments. `rebuild` mirrors it.
  static void describe(Value* value, CallShape& shape) {
    if (const Global* global = value->as<Global>()) {
      shape.key << '@' << global->id;
      if (!shape.global) shape.global = global->name;
    } else if (is_path_step(value)) {
      const Inst* step = value->as<Inst>();
      shape.key.format("({} {} {}", info(step->op).text, step->type->id, step->immediate);
      for (const Use& use : step->operands) {
        if (constant_of(use.value) && is_built_in(step, use.value)) {
          shape.key << '#' << constant_of(use.value)->bits;
        } else {
          describe(use.value, shape);
        }
      }
      shape.key << ')';
    } else {
      const u32 position = position_of_local(shape.arguments.list(), value);
      if (position == shape.arguments.size()) shape.arguments.push(value);
      shape.key << '%' << position << ':' << value->type->id;
    }
  }

  /// Two paths into one local share a parameter, since pointer parameters must not alias.
  static u32 position_of_local(List<Value*> arguments, const Value* value) {
    for (u32 i = 0; i < arguments.count(); ++i) {
      if (arguments[i] == value && value->type->is(TypeKind::Pointer)) return i;
    }
    return arguments.count();
  }

  /// Replaces each `needs_root` parameter of `function` by the path that `call` passes for it.
  void take_paths(Function* function, const Inst* call) {
    Vec<Value*> arguments(module_.arena);
    Vec<Parameter*> parameters(module_.arena);
    Builder builder(module_, function->body->first);
    for (u32 i = 0; i < function->parameters.size(); ++i) {
      Parameter* parameter = function->parameters[i];
      if (parameter->needs_root) {
        Rebuilding state{builder, function, parameter, arguments, parameters};
        parameter->replace_uses_with(rebuild(call->operand(i + 1), state));
      } else {
        arguments.push(call->operand(i + 1));
        parameters.push(parameter);
      }
    }
    function->parameters = {parameters.data(), parameters.size()};
  }

  struct Rebuilding {
    Builder& builder;
    Function* function;
    const Parameter* replaced;
    Vec<Value*>& arguments;  // The caller's value for each of `parameters`.
    Vec<Parameter*>& parameters;
  };

  Value* rebuild(Value* value, Rebuilding& state) {
    if (value->as<Global>()) return value;
    if (is_path_step(value)) {
      const Inst* step = value->as<Inst>();
      Vec<Value*> operands(module_.arena);
      for (const Use& use : step->operands) {
        Constant* constant = constant_of(use.value);
        operands.push(constant && is_built_in(step, use.value) ? constant : rebuild(use.value, state));
      }
      state.builder.loc = step->loc;
      return state.builder.add(step->op, step->type, operands.list(), step->immediate);
    }
    const u32 position = position_of_local(state.arguments.list(), value);
    if (position == state.arguments.size()) {
      const Name name = value->type->is_numeric()
                            ? module_.name(format(module_.arena, "{}_index", state.replaced->name))
                            : state.replaced->name;
      state.arguments.push(value);
      state.parameters.push(module_.make_parameter(state.function, value->type, name))->loc =
          state.replaced->loc;
    }
    return state.parameters[position];
  }

  Module& module_;
  Set<const Parameter*> written_;
  Map<string_view, Function*> copies_;
  Map<const Function*, u32> copy_counts_;
  Vec<Copy> pending_;
};

}  // namespace

void specialize_pointers(Module& module) {
  for (const Function* function : module.functions) {
    if (!has_root_parameter(function)) continue;
    PointerSpecializer(module).run();
    simplify(module);
    return;
  }
}

}  // namespace refract::ir
