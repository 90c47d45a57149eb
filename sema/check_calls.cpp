#include "sema/check.h"
#include "sema/conversions.h"
#include "sema/intrinsics.h"
#include "sema/overloads.h"
#include "sema/templates.h"

namespace refract::sema {

namespace {

constexpr Error<2> kDefaultTooLarge{
    "expression-too-deep", "the default of '{}', with the defaults that it uses, has more than {} parts"};
constexpr Error<1> kNotCallable{"not-callable", "a '{}' cannot be called"};
constexpr Error<1> kMethodNeedsObject{"method-needs-object",
                                      "'{}' is not static, so it must be called on an object"};
constexpr Error<1> kMethodArguments{"method-template-arguments",
                                    "'{}' takes at most one template argument, a type"};

constexpr Error<2> kTruncatedOutput{"truncated-output",
                                    "a '{}' cannot be cut down to the output parameter's '{}'"};

Expr* bind_output(Checker& checker, Variable* parameter, Expr* argument) {
  // Nothing is copied back to a resource that the host binds.
  const Variable* global = root_variable(argument);
  if (global && global->storage == Storage::Uniform && innermost(argument->type)->is(TypeKind::Object))
    return argument;
  if (derivation_depth(argument->type, parameter->type) > 0)
    argument = upcast(checker, argument, parameter->type);
  if (argument->type->is_numeric() && argument->type->components() > parameter->type->components()) {
    return checker.fail(argument->loc, kTruncatedOutput, argument->type, parameter->type);
  }
  if (!check_output(checker, parameter->type, argument)) return checker.invalid(argument->loc);
  if (Variable* root = root_variable(argument); root && root->storage == Storage::Parameter)
    checker.aliases.push({root, parameter});
  return argument;
}

Expr* bind_object(Checker& checker, const Function& callee, const CallSite& site) {
  Expr* object = site.object;
  if (!object && checker.at.function && checker.at.function->self)
    object = refer_to(checker, checker.at.function->self, site.loc);
  if (object && !is_open(callee.owner)) object = upcast(checker, object, callee.owner);
  if (!object) return checker.fail(site.loc, kMethodNeedsObject, callee.name);
  if (Variable* root = root_variable(object); root && object->is_place)
    checker.aliases.push({root, callee.self});
  return object;
}

/// Whether `expr` has no more nodes than `room`, which it uses up.
bool fits(const Expr& expr, u32& room) {
  if (room == 0) return false;
  --room;
  for (const Expr* operand : expr.operands) {
    if (!fits(*operand, room)) return false;
  }
  return true;
}

/// A default can use other defaults, and so grow where the parser's limits do not see it.
Expr* default_argument(Checker& checker, Variable& parameter, Loc use) {
  check_deferred_initializer(checker, parameter, use);
  if (!parameter.initializer) return checker.invalid(use);
  u32 room = ast::kMaxExprHeight;
  if (fits(*parameter.initializer, room)) return parameter.initializer;
  return checker.fail(use, kDefaultTooLarge, parameter.name, ast::kMaxExprHeight);
}

Expr* make_call(Checker& checker, Function& declared, const CallSite& site) {
  Function& callee = variant_for(checker, declared, site.arguments);
  complete(checker, callee.type, site.loc);
  Vec<Expr*> operands(checker.arena);
  if (callee.self) operands.push(bind_object(checker, callee, site));
  bool has_outputs = false;
  for (u32 i = 0; i < callee.parameters.count(); ++i) {
    Variable* parameter = callee.parameters[i];
    has_outputs |= parameter->is_output();
    if (i >= site.arguments.count()) {
      operands.push(default_argument(checker, *parameter, site.loc));
    } else {
      operands.push(parameter->is_output() ? bind_output(checker, parameter, site.arguments[i])
                                           : convert(checker, site.arguments[i], parameter->type));
    }
  }
  if (!callee.is_queued && !callee.body && callee.is_instance && !checker.at.is_unevaluated) {
    callee.is_queued = true;
    callee.first_call = site.loc;
    callee.first_caller = checker.at.function;
    callee.depth = checker.instantiation_depth + 1;
    checker.pending_instances.push(&callee);
  }
  // What a method or an instance does is not known yet.
  const bool is_opaque = !callee.body || callee.calls_unchecked;
  const bool may_have_effects =
      callee.has_side_effects || is_opaque || (callee.self && callee.self->is_written);
  if (Function* caller = checker.at.is_unevaluated ? nullptr : checker.at.function) {
    caller->has_side_effects |= callee.has_side_effects;
    caller->calls_unchecked |= is_opaque || (callee.self && callee.self->is_written);
  }
  Expr* call = checker.make(ExprKind::Call, callee.type, site.loc, operands.list());
  call->function = &callee;
  call->is_constant = false;
  call->has_side_effects |= may_have_effects || has_outputs;
  return call;
}

Expr* call_best(Checker& checker, List<const Overload*> overloads, const CallSite& site) {
  const Choice choice = choose_overload(checker, overloads, site);
  if (choice.function && !choice.rival) return make_call(checker, *choice.function, site);
  if (Expr* unknown = first_unknown(site.arguments)) return unknown;
  report_no_choice(checker, overloads, site, choice);
  return checker.invalid(site.loc);
}

Expr* call_member(Checker& checker, Scope* members, const CallSite& site) {
  Vec<const Overload*> overloads(checker.arena);
  collect_overloads(members, site.name, overloads);
  return overloads.empty() ? nullptr : call_best(checker, overloads.list(), site);
}

Expr* call_value(Checker& checker, Expr* callee, const CallSite& site) {
  if (callee->type->is_unknown()) return callee;
  Expr* call = call_operator(checker, "()", decay(checker, callee), site.arguments, site.loc);
  return call ? call : checker.fail(site.loc, kNotCallable, callee->type);
}

/// A buffer of enums takes them as they are.
List<Expr*> decayed(Checker& checker, List<Expr*> arguments, const Type* element = nullptr) {
  const std::span<Expr*> values = checker.arena.copy(arguments);
  for (Expr*& value : values) value = value->type == element ? value : decay(checker, value);
  return values;
}

Expr* noting_effects(Checker& checker, Expr* call) {
  if (call->has_side_effects && checker.at.function) checker.at.function->has_side_effects = true;
  return call;
}

Expr* check_method_call(Checker& checker, const ast::MemberExpr& callee, CallSite& site) {
  Expr* object = site.object;
  if (object->type->is_unknown()) return object;
  if (object->type->is(TypeKind::Object)) {
    if (Expr* unknown = first_unknown(site.arguments)) return unknown;
    if (site.given.size() > 1 || (!site.given.empty() && !site.given[0].is_type))
      return checker.fail(site.loc, kMethodArguments, site.name);
    const Type* given = site.given.empty() ? nullptr : site.given[0].type;
    if (given) complete(checker, given, site.loc);
    return noting_effects(checker, check_method(checker, object, site.name, given, site.loc,
                                                decayed(checker, site.arguments, object->type->element)));
  }
  const Lookup lookup = look_up_member(checker, *object, callee.member);
  if (!lookup.symbol) return checker.invalid(site.loc);
  if (lookup.symbol->kind == SymbolKind::Functions) return call_member(checker, lookup.scope, site);
  return call_value(checker, check_member(checker, object, callee.member), site);
}

/// Adds the overloads in the namespace that `type` is declared in, and in those of its bases and arguments.
void collect_by_type(Checker& checker, const Type* type, Name name, bool follows_arguments,
                     Vec<const Overload*>& overloads) {
  type = innermost(type);
  if (type->kind <= TypeKind::Scalar) return;
  // `vector`, `matrix` and the resources are templates at file scope.
  const Scope* home = type->record ? type->record->scope : type->enumerators;
  while (home && home->parent && !home->is_namespace) home = home->parent;
  collect_own_overloads(home ? home : checker.global_scope, name, overloads);
  if (!type->record) return;
  if (const Field* base = type->record->base())
    collect_by_type(checker, base->type, name, follows_arguments, overloads);
  for (const TemplateValue& argument : follows_arguments ? type->record->arguments : List<TemplateValue>())
    collect_by_type(checker, argument.type, name, false, overloads);
}

/// A function in the namespace of an argument's type needs no qualifier.
void collect_by_argument(Checker& checker, const CallSite& site, Vec<const Overload*>& overloads) {
  for (const Expr* argument : site.arguments)
    collect_by_type(checker, argument->type, site.name, true, overloads);
}

/// As in C++, a template sees the overloads declared before it, and later ones only by their arguments'
/// namespace. If none of those fits, the rest are tried too.
void hide_later_overloads(Checker& checker, const CallSite& site, bool is_plain, bool has_intrinsic,
                          Vec<const Overload*>& overloads) {
  const u32 order = checker.at.function->horizon;
  Vec<const Overload*> visible(checker.arena);
  for (const Overload* overload : overloads) {
    if (overload->order <= order) visible.push(overload);
  }
  if (visible.size() == overloads.size()) return;
  if (is_plain) collect_by_argument(checker, site, visible);
  if (has_intrinsic || choose_overload(checker, visible.list(), site).function) {
    overloads.clear();
    overloads.append(visible.list());
  }
}

Expr* check_named_call(Checker& checker, const ast::PathExpr& callee, const CallSite& site) {
  const ast::Path& path = callee.path;
  const Lookup lookup = look_up(checker, path);
  const bool is_member = lookup.scope && lookup.scope->owner;
  const bool is_from_template = checker.at.function && checker.at.function->is_instance && !is_member;
  if (lookup.symbol && lookup.symbol->kind == SymbolKind::Functions && !site.needs_template &&
      !is_from_template) {
    if (Function* exact = find_exact_overload(checker, lookup.scope, site.name, site.arguments))
      return make_call(checker, *exact, site);
  }
  const bool is_plain = path.parts.size() == 1;
  const Intrinsic* intrinsic = nullptr;
  if (is_plain || lookup.is_unknown)
    intrinsic = find_intrinsic(is_plain ? site.name.text() : spell_path(checker, path));
  // A variable named `length` or `distance` leaves the intrinsic callable, as it does in DXC.
  const bool is_value = lookup.symbol && lookup.symbol->kind != SymbolKind::Functions;
  if (is_value && (!intrinsic ||
                   (lookup.symbol->kind == SymbolKind::Variable && lookup.symbol->variable->type->record))) {
    return call_value(checker, check_expr(checker, callee), site);
  }

  Vec<const Overload*> overloads(checker.arena);
  if (lookup.symbol) collect_overloads(lookup.scope, site.name, overloads);
  if (is_plain && !is_member) collect_by_argument(checker, site, overloads);
  if (is_from_template) hide_later_overloads(checker, site, is_plain, intrinsic != nullptr, overloads);
  if (intrinsic && !first_unknown(site.arguments)) {
    const List<Expr*> arguments = decayed(checker, site.arguments);
    const Choice own = choose_overload(checker, overloads.list(), site);
    const bool prefers_own = own.function && own.cost < kLeastRealConversion;
    if (overloads.empty() || (!prefers_own && intrinsic_accepts(checker, *intrinsic, arguments))) {
      return check_intrinsic(checker, *intrinsic, site.loc, arguments);
    }
  }
  if (!overloads.empty()) return call_best(checker, overloads.list(), site);
  if (intrinsic) return first_unknown(site.arguments);
  if (lookup.is_unknown)
    return checker.unsupported(site.loc, format(checker.arena, "'{}'", spell_path(checker, path)));
  report_undeclared(checker, path, lookup);
  return checker.invalid(site.loc);
}

}  // namespace

Expr* call_operator(Checker& checker, string_view spelling, Expr* object, List<Expr*> arguments, Loc loc) {
  const Record* record = object->type->record;
  if (!record) return nullptr;
  const Name name = checker.name(format(checker.arena, "operator{}", spelling));
  return call_member(checker, record->scope,
                     {.name = name, .loc = loc, .object = object, .arguments = arguments});
}

Function* find_conversion(Checker& checker, const Type* from, const Type* to, bool is_explicit) {
  if (!from->record) return nullptr;
  Vec<const Overload*> overloads(checker.arena);
  collect_overloads(from->record->scope, checker.name("operator"), overloads);
  Choice best;
  for (const Overload* overload : overloads) {
    Function* function =
        overload->pattern ? deduce_function(checker, *overload->pattern, {}, {}, {}, to) : overload->function;
    if (!function || (function->type != to && !function->type->is_numeric())) continue;
    if (function->modifiers.has(ast::Modifier::Explicit) && !(is_explicit && function->type == to)) continue;
    const Cost cost = conversion_cost(checker, function->type, to);
    if (cost < best.cost || (cost == best.cost && best.function && best.function->pattern))
      best = {.function = function, .cost = cost};
  }
  return best.function;
}

Expr* call_conversion(Checker& checker, Function& conversion, Expr* object) {
  return make_call(checker, conversion, {.name = conversion.name, .loc = object->loc, .object = object});
}

Expr* call_global(Checker& checker, Name name, List<Expr*> arguments) {
  return call_member(checker, checker.global_scope, {.name = name, .arguments = arguments});
}

Expr* check_call(Checker& checker, const ast::CallExpr& syntax) {
  const ast::Expr& callee = *syntax.callee;
  CallSite site{.loc = syntax.loc};
  const ast::Path* path = callee.kind == ast::ExprKind::Path ? &callee.as<ast::PathExpr>().path : nullptr;
  if (callee.kind == ast::ExprKind::Member) {
    path = &callee.as<ast::MemberExpr>().member;
    site.object = check_value(checker, *callee.as<ast::MemberExpr>().base);
  }
  const std::span<Expr*> arguments = checker.arena.array<Expr*>(syntax.args.size());
  for (size_t i = 0; i < arguments.size(); ++i) arguments[i] = check_expr(checker, *syntax.args[i]);
  site.arguments = arguments;
  if (!path) return call_value(checker, check_expr(checker, callee), site);

  const ast::PathPart& part = path->parts.back();
  Vec<TemplateValue> given(checker.arena);
  const bool is_unknown_object = site.object && site.object->type->is_unknown();
  if (!is_unknown_object && !resolve_arguments(checker, part.args, given)) {
    return checker.unsupported(part.loc, format(checker.arena, "these arguments of '{}'", part.name));
  }
  site.name = part.name;
  site.loc = part.loc;
  site.given = given.list();
  site.needs_template = part.has_args;
  return site.object ? check_method_call(checker, callee.as<ast::MemberExpr>(), site)
                     : check_named_call(checker, callee.as<ast::PathExpr>(), site);
}

}  // namespace refract::sema
