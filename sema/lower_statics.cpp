#include "ir/passes/inline_calls.h"
#include "sema/lower.h"

namespace refract::sema {

namespace {

constexpr Error<3> kOverrideClash{"constant-id-clash",
                                  "'{}' shares constant id {} with '{}', whose type or default differs"};

ir::Global* add_variable(Lowerer& lowerer, const Variable& variable, ir::Space space) {
  ir::Global* global =
      lowerer.module.add_global(space, lower_type(lowerer, variable.type), variable.name, variable.loc);
  global->is_min_precision = is_min_precision(variable.type);
  lowerer.slot(variable) = {global, space != ir::Space::Override};
  return global;
}

ir::Constant* constant_initializer(Lowerer& lowerer, const Variable& variable) {
  if (!variable.initializer || !variable.initializer->is_constant) return nullptr;
  return lower_value(lowerer, *variable.initializer)->as<ir::Constant>();
}

/// Constants that share an id are one constant.
void lower_override(Lowerer& lowerer, const Variable& variable, ir::Constant* fallback) {
  const u32 id = variable.attributes->constant_id;
  ir::Global*& global = lowerer.overrides[id];
  if (!global) {
    global = add_variable(lowerer, variable, ir::Space::Override);
    global->initializer = fallback;
    global->override_id = id;
  } else if (global->type == lower_type(lowerer, variable.type) && global->initializer->equals(*fallback)) {
    lowerer.slot(variable) = {global, false};
  } else {
    lowerer.diagnostics.report(variable.loc, kOverrideClash, variable.name, id, global->name);
    add_variable(lowerer, variable, ir::Space::Override);
  }
}

void add_initializer(Lowerer& lowerer, const Variable& variable, ir::Global* global) {
  ir::Builder& builder = lowerer.builder;
  const ir::Builder::Position resume = builder.position;
  ir::Function* function =
      lowerer.module.add_function(variable.name, builder.types.void_type(), {}, variable.loc);
  builder.move_to_end(function->body);
  builder.store(global, lower_value(lowerer, *variable.initializer));
  builder.add_return();
  builder.position = resume;
  u32 position = lowerer.initializers.size();
  while (position > 0 && lowerer.initializers[position - 1].variable->id > variable.id) --position;
  lowerer.initializers.insert(position, {&variable, global, function});
}

void lower_global(Lowerer& lowerer, const Variable& variable) {
  if (variable.storage == Storage::GroupShared) {
    add_variable(lowerer, variable, ir::Space::Workgroup);
    return;
  }
  if (!variable.attributes->spellings.empty()) {
    link_to_host(lowerer, variable, add_variable(lowerer, variable, ir::Space::Private));
    return;
  }
  ir::Constant* constant = constant_initializer(lowerer, variable);
  if (variable.storage == Storage::Override) {
    lower_override(lowerer, variable, constant);
  } else if (constant && !variable.is_written && !contains_object(variable.type)) {
    lowerer.slot(variable) = {lowerer.module.named(constant, variable.name, variable.loc), false};
  } else {
    ir::Global* global = add_variable(lowerer, variable, ir::Space::Private);
    global->initializer = constant;
    if (variable.initializer && !constant && !variable.is_local_static)
      add_initializer(lowerer, variable, global);
  }
}

void note_globals(ir::Function* root, Lowerer& lowerer, Set<const ir::Value*>& reached) {
  for (const ir::Function* function : ir::callees_first(lowerer.module, {root})) {
    if (!reached.add(function)) continue;
    ir::for_each_inst(function->body, [&](ir::Inst* inst) {
      for (const ir::Use& operand : inst->operands) {
        if (operand.value->as<ir::Global>()) reached.add(operand.value);
      }
    });
  }
}

/// Only a call of a function that is known to write a global counts.
bool runs_for_effect(const Expr* expr) {
  if (!expr || !expr->has_side_effects) return false;
  if (expr->kind == ExprKind::Call
          ? expr->function->has_side_effects
          : expr->kind == ExprKind::Assign || expr->kind == ExprKind::Update ||
                (expr->kind == ExprKind::Unary && expr->unary >= ast::UnaryOp::PreIncrement)) {
    return true;
  }
  for (const Expr* operand : expr->operands) {
    if (runs_for_effect(operand)) return true;
  }
  return false;
}

}  // namespace

Slot global_slot(Lowerer& lowerer, const Variable& variable) {
  if (lowerer.slot(variable).value) return lowerer.slot(variable);
  // What it reads goes first, from a list, since a chain of constants may be longer than the stack is deep.
  struct Frame {
    const Variable* variable;
    u32 next_read;
  };
  Vec<Frame> stack(lowerer.arena);
  for (stack.push({&variable, 0}); !stack.empty();) {
    Frame& top = stack.back();
    if (top.next_read == top.variable->statics_read.size()) {
      if (const Variable& ready = *stack.pop().variable; !lowerer.slot(ready).value)
        lower_global(lowerer, ready);
      continue;
    }
    const Variable* read = top.variable->statics_read[top.next_read++];
    if (read->id < top.variable->id && !lowerer.slot(*read).value) stack.push({read, 0});
  }
  return lowerer.slot(variable);
}

void lower_local_static(Lowerer& lowerer, const Variable& variable) {
  if (!variable.initializer || variable.initializer->is_constant) return;
  ir::Builder& builder = lowerer.builder;
  ir::Value* pointer = global_slot(lowerer, variable).value;
  if (!lowerer.slot(variable).guard) {
    const Name name = lowerer.module.name(format(lowerer.arena, "{}_is_set", variable.name));
    lowerer.slot(variable).guard =
        lowerer.module.add_global(ir::Space::Private, builder.types.boolean(), name, variable.loc);
  }
  ir::Value* guard = lowerer.slot(variable).guard;
  builder.if_then(builder.apply(ir::Op::Not, {builder.load(guard)}), [&] {
    builder.store(pointer, lower_value(lowerer, *variable.initializer));
    builder.store(guard, builder.boolean(true));
  });
}

void lower_effectful_statics(Lowerer& lowerer) {
  for (const Variable* variable : lowerer.program.statics) {
    if (runs_for_effect(variable->initializer)) global_slot(lowerer, *variable);
  }
}

void initialize_statics(Lowerer& lowerer, ir::Function* entry) {
  if (lowerer.initializers.empty()) return;
  Set<const ir::Value*> reached(lowerer.arena);
  note_globals(entry, lowerer, reached);
  for (bool has_grown = true; has_grown;) {
    has_grown = false;
    for (u32 i = lowerer.initializers.size(); i-- > 0;) {
      const StaticInitializer& initializer = lowerer.initializers[i];
      if (reached.contains(initializer.function) ||
          !(reached.contains(initializer.global) || runs_for_effect(initializer.variable->initializer)))
        continue;
      note_globals(initializer.function, lowerer, reached);
      has_grown = true;
    }
  }
  ir::Inst* own_call = entry->body->first;
  while (own_call->op != ir::Op::Call) own_call = own_call->next;
  ir::Builder builder(lowerer.module, own_call);
  for (const StaticInitializer& initializer : lowerer.initializers) {
    if (reached.contains(initializer.function))
      ir::inline_call(lowerer.module, builder.call(initializer.function, {}));
  }
}

}  // namespace refract::sema
