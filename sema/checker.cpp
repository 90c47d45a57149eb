#include "sema/check.h"
#include "sema/sema.h"
#include "sema/templates.h"

namespace refract::sema {

namespace {

constexpr Error<> kNotAssignable{"not-assignable", "this expression cannot be assigned to"};
constexpr Error<1> kAssignToConst{"assign-to-const", "'{}' is const, so it cannot be changed"};
constexpr Error<1> kAssignToUniform{"assign-to-uniform",
                                    "'{}' is set by the host, so the shader cannot change it"};
constexpr Error<1> kReadOnlyResource{"read-only-resource", "a '{}' cannot be written"};
constexpr Error<> kBadAtomicTarget{
    "bad-atomic-target", "an atomic operation needs part of a writable resource or a 'groupshared' variable"};

constexpr Warning<1> kUnwrittenOutput{"parameter-usage", "the output '{}' is never given a value"};

/// The variable, the resource's element or the temporary that `place` is part of.
const Expr* root_of(const Expr* place) {
  while (true) {
    const ExprKind kind = place->kind;
    const bool is_part = kind == ExprKind::Field || kind == ExprKind::Swizzle || kind == ExprKind::Cells ||
                         kind == ExprKind::Index;
    const bool is_view = kind == ExprKind::Convert && place->is_place;
    if (!is_part && !is_view) return place;
    place = place->operands[0];
  }
}

void report_unwritable(Checker& checker, const Expr* place) {
  const Expr* root = root_of(place);
  const Variable* variable = root_variable(place);
  if (variable && (variable->storage == Storage::Uniform || variable->storage == Storage::Override)) {
    checker.report(place->loc, kAssignToUniform, variable->name)
        .note(variable->loc, "a global that the shader may change is 'static'");
  } else if (variable && variable->is_const) {
    checker.report(place->loc, kAssignToConst, variable->name).note(variable->loc, "it is declared here");
  } else if ((root->kind == ExprKind::Subscript || root->kind == ExprKind::Contents) && !root->is_place) {
    checker.report(place->loc, kReadOnlyResource, root->operand(0).type);
  } else {
    checker.report(place->loc, kNotAssignable);
  }
}

/// A method may be called before its body is checked, so what it does to its arguments is settled last.
void propagate_aliases(List<Alias> aliases) {
  for (bool has_changed = true; has_changed;) {
    has_changed = false;
    for (const auto& [argument, callee] : aliases) {
      has_changed |= (callee->is_written && !argument->is_written) ||
                     (callee->is_atomic_target && !argument->is_atomic_target);
      argument->is_written |= callee->is_written;
      argument->is_atomic_target |= callee->is_atomic_target;
    }
  }
}

}  // namespace

Checker::Checker(Program& checked)
    : program(checked),
      arena(checked.context.arena),
      types(checked.types),
      language(checked.language),
      diagnostics(&checked.context.diagnostics),
      global_scope(arena.make<Scope>(arena, nullptr)),
      at{.scope = global_scope},
      pending_methods(arena),
      pending_instances(arena),
      aliases(arena),
      signatures(arena) {}

string_view Checker::spell(const Type* type) const {
  Text text(arena);
  return (text << *type).view();
}

Expr* Checker::make(ExprKind kind, const Type* type, Loc loc, List<Expr*> operands) {
  auto* expr = arena.make<Expr>();
  expr->kind = kind;
  expr->type = type;
  expr->loc = loc;
  expr->is_constant = kind > ExprKind::Unsupported;
  if (!operands.empty()) expr->operands = arena.copy(operands);
  for (const Expr* operand : operands) {
    expr->is_constant &= operand->is_constant;
    expr->has_side_effects |= operand->has_side_effects;
  }
  return expr;
}

Expr* Checker::unsupported(Loc loc, string_view what, const Type* type) {
  Expr* expr = make(ExprKind::Unsupported, type ? type : types.unknown(), loc);
  expr->text = format(arena, "{}{}", what, '\0').data();
  return expr;
}

Expr* Checker::integer(const Type* type, i64 value, Loc loc) {
  Expr* expr = make(ExprKind::Literal, type, loc);
  expr->integer = static_cast<u64>(value);
  return expr;
}

Expr* first_unknown(List<Expr*> operands) {
  for (Expr* operand : operands) {
    if (operand->type->is_unknown()) return operand;
  }
  return nullptr;
}

Variable* root_variable(const Expr* place) {
  const Expr* root = root_of(place);
  return root->kind == ExprKind::Variable ? root->variable : nullptr;
}

bool require_writable(Checker& checker, Expr* place) {
  if (place->type->is_unknown() || root_of(place)->kind <= ExprKind::Unsupported) return true;
  // As in DXC, `decltype(f(declval<T>()))` may pass a temporary to an output.
  if (checker.at.is_unevaluated) return true;
  if (!place->is_place) {
    report_unwritable(checker, place);
    return false;
  }
  Variable* variable = root_variable(place);
  if (variable) variable->is_written = true;
  const bool is_local = variable && variable->storage <= Storage::Parameter;
  if (!is_local && checker.at.function) checker.at.function->has_side_effects = true;
  return true;
}

bool require_atomic_target(Checker& checker, Expr* place) {
  if (!require_writable(checker, place)) return false;
  Variable* variable = root_variable(place);
  if (!variable) return true;
  variable->is_atomic_target = true;
  if (variable->function && variable == variable->function->self) return true;
  if (variable->storage == Storage::GroupShared ||
      (variable->storage == Storage::Parameter && variable->is_output()))
    return true;
  checker.report(place->loc, kBadAtomicTarget);
  return false;
}

void finish_checking(Checker& checker) {
  check_pending_instances(checker);
  propagate_aliases(checker.aliases.list());
}

Program* check(Context& context, const ast::Unit& unit, const Language& language) {
  const u32 errors_before = context.diagnostics.error_count();
  auto* program = context.arena.make<Program>(context, language);
  Checker checker(*program);
  check_decls(checker, unit.decls);
  finish_checking(checker);
  // An assignment that is in error has not been counted.
  for (const Function* function :
       context.diagnostics.error_count() == errors_before ? program->functions.list() : List<Function*>()) {
    for (const Variable* parameter : function->parameters) {
      if (function->body && !parameter->is_input() && !parameter->is_written && parameter->name &&
          parameter->type->is_numeric())
        checker.report(parameter->loc, kUnwrittenOutput, parameter->name);
    }
  }
  return context.diagnostics.error_count() == errors_before ? program : nullptr;
}

}  // namespace refract::sema
