#include "sema/check.h"
#include "sema/templates.h"

namespace refract::sema {

namespace {

using ast::Modifier;

constexpr Error<1> kFunctionRedefinition{"function-redefinition",
                                         "'{}' is already defined with these parameters"};
constexpr Error<1> kResultDiffers{"result-differs",
                                  "'{}' is already declared with these parameters and another result"};
constexpr Error<1> kNoSuchMethod{"no-such-declaration", "no '{}' with these parameters is declared there"};
constexpr Error<2> kBadOperator{"bad-operator", "'{}' must {}"};
constexpr Error<2> kBadDefault{"bad-default", "the parameter '{}' {}"};

Variable* make_parameter(Checker& checker, const ast::Parameter& syntax) {
  const DeclaredType base = resolve_type(checker, *syntax.type);
  Declared declared =
      describe(checker, base, *syntax.type, syntax.declarator, check_attributes(checker, syntax.attributes));
  // A method may take the struct that it is being declared in.
  if (!innermost(declared.type)->record && !require_value_type(checker, declared.type, declared.loc))
    declared.type = checker.types.unknown();
  Variable* parameter = make_variable(checker, declared, Storage::Parameter);
  check_modifiers(checker, declared, Role::Parameter);
  parameter->is_const = base.is_const;
  parameter->deferred_initializer = syntax.declarator.initializer;
  if (declared.modifiers.has(Modifier::GroupShared)) {
    // A reference to shared memory, not a copy.
    parameter->modifiers.add(Modifier::In);
    parameter->modifiers.add(Modifier::Out);
    parameter->is_atomic_target = true;
  }
  return parameter;
}

/// Either may have been checked or not.
void inherit_default(Variable& parameter, const Variable& other) {
  if (parameter.has_default()) return;
  parameter.initializer = other.initializer;
  parameter.deferred_initializer = other.deferred_initializer;
  parameter.scope = other.scope;
}

void check_defaults(Checker& checker, const Function& function) {
  bool follows_default = false;
  for (Variable* parameter : function.parameters) {
    // An entry point's `uniform` parameters are not passed by position.
    if (parameter->modifiers.has(Modifier::Uniform) && !parameter->has_default()) continue;
    if (follows_default && !parameter->has_default())
      checker.report(parameter->loc, kBadDefault, parameter->name,
                     "needs a default, as the one before it has");
    if (parameter->has_default() && parameter->is_output())
      checker.report(parameter->loc, kBadDefault, parameter->name,
                     "is an output, so it cannot have a default");
    follows_default = parameter->has_default() && !parameter->modifiers.has(Modifier::Uniform);
    if (function.is_instance || !parameter->deferred_initializer) continue;
    parameter->initializer = check_initializer(checker, *parameter->deferred_initializer, parameter->type);
    parameter->deferred_initializer = nullptr;
  }
}

void check_same_result(Checker& checker, const Function& first, const Function& again) {
  if (first.type != again.type)
    checker.report(again.loc, kResultDiffers, again.name).note(first.loc, "the first declaration is here");
}

void check_operator(Checker& checker, const Function& function) {
  if (!function.self) {
    checker.report(function.loc, kBadOperator, function.name, "be a member of a struct, and not static");
  } else if (function.name != "operator()" &&
             function.parameters.size() > (function.name == "operator" ? 0 : 1)) {
    checker.report(function.loc, kBadOperator, function.name,
                   "have fewer parameters: the object is its first operand");
  }
}

template <typename Typed>
Pair<const Scope*, u64> signature_key(const Scope* scope, Name name, List<Typed*> typed) {
  u32 hash = hash_of(name);
  for (const Typed* item : typed) hash = hash_combine(hash, item->type->id);
  return {scope, u64{name.id()} << 32 | hash};
}

Function* find_declaration(Function* candidates, const Function& function) {
  // Types that no target has are not told apart, so two definitions that take them count as overloads.
  bool is_vague = false;
  for (const Variable* parameter : function.parameters) is_vague |= parameter->type->is_unknown();
  for (Function* other = candidates; other; other = other->same_signature_hash) {
    if (function.name == "operator" && other->type != function.type) continue;
    if (have_same_parameters(*other, function) && !(is_vague && other->syntax->body)) return other;
  }
  return nullptr;
}

}  // namespace

Function* make_function(Checker& checker, const ast::FunctionDecl& syntax, const Type* owner) {
  const ast::PathPart& name = syntax.name.parts.back();
  const DeclaredType result = resolve_type(checker, *syntax.result);
  const Declared declared{.name = name.name,
                          .loc = name.loc,
                          .type = with_dimensions(checker, result.type, syntax.result_dimensions),
                          .modifiers = syntax.result->modifiers,
                          .is_row_major = is_row_major(checker, result, *syntax.result),
                          .annotations = &syntax.annotations,
                          .attributes = check_attributes(checker, syntax.attributes)};
  auto* function = checker.arena.make<Function>(declared);
  function->owner = owner;
  function->is_const = syntax.is_const;
  function->syntax = &syntax;
  function->scope = checker.at.scope;
  function->horizon = current_horizon(checker);

  const std::span<Variable*> parameters = checker.arena.array<Variable*>(syntax.parameters.size());
  for (size_t i = 0; i < parameters.size(); ++i) {
    parameters[i] = make_parameter(checker, syntax.parameters[i]);
    parameters[i]->function = function;
  }
  function->parameters = parameters;
  check_modifiers(checker, declared, Role::Function);
  if (owner && !declared.modifiers.has(Modifier::Static)) {
    Declared self = declared;
    self.name = checker.name("self");
    self.type = owner;
    self.modifiers = {};
    function->self = make_variable(checker, self, Storage::Parameter);
    function->self->function = function;
    function->self->is_const = syntax.is_const;
  }
  return function;
}

Function* find_exact_overload(Checker& checker, const Scope* scope, Name name, List<Expr*> arguments) {
  Function* function = checker.signatures.get(signature_key(scope, name, arguments));
  if (!function || function->same_signature_hash || function->parameters.size() != arguments.size())
    return nullptr;
  for (u32 i = 0; i < arguments.count(); ++i) {
    if (function->parameters[i]->type != arguments[i]->type) return nullptr;
  }
  return function;
}

Function& variant_for(Checker& checker, Function& function, List<Expr*> arguments) {
  const auto type_at = [&](u32 index) {
    const Type* declared = function.parameters[index]->type;
    return index < arguments.count() && is_open(declared) && !arguments[index]->type->is_unknown()
               ? arguments[index]->type
               : declared;
  };
  for (Function* known = &function; known; known = known->next_variant) {
    u32 same = 0;
    while (same < function.parameters.count() && known->parameters[same]->type == type_at(same)) ++same;
    if (same == function.parameters.count()) return *known;
  }
  auto* variant = function.next_variant = checker.arena.make<Function>(function);
  const auto copy = [&](const Variable* original, const Type* type) {
    auto* parameter = checker.arena.make<Variable>(*original);
    parameter->type = type;
    parameter->id = checker.program.variable_count++;
    parameter->function = variant;
    return parameter;
  };
  const std::span<Variable*> parameters = checker.arena.copy(function.parameters);
  for (u32 i = 0; i < parameters.size(); ++i) parameters[i] = copy(parameters[i], type_at(i));
  variant->parameters = parameters;
  if (function.self) variant->self = copy(function.self, function.owner);
  variant->origin = &function;
  variant->body = nullptr;
  variant->is_instance = true;
  variant->is_queued = false;
  return *variant;
}

bool have_same_parameters(const Function& a, const Function& b) {
  if (a.parameters.size() != b.parameters.size() || a.is_const != b.is_const) return false;
  for (u32 i = 0; i < a.parameters.count(); ++i) {
    const Variable& first = *a.parameters[i];
    const Variable& second = *b.parameters[i];
    if (first.type != second.type || first.is_output() != second.is_output()) return false;
  }
  return true;
}

void adopt_definition(Checker& checker, Function& function, const Function& definition) {
  check_same_result(checker, function, definition);
  const Attributes* attributes =
      definition.syntax->attributes.empty() ? function.attributes : definition.attributes;
  static_cast<Declared&>(function) = definition;
  function.attributes = attributes;
  function.syntax = definition.syntax;
  function.scope = definition.scope;
  function.horizon = definition.horizon;
  for (u32 i = 0; i < function.parameters.count(); ++i) {
    Variable& parameter = *function.parameters[i];
    const Type* type = parameter.type;  // A variant's differs.
    static_cast<Declared&>(parameter) = *definition.parameters[i];
    parameter.type = type;
    parameter.is_const = definition.parameters[i]->is_const;
    inherit_default(parameter, *definition.parameters[i]);
  }
}

void declare_function(Checker& checker, const ast::FunctionDecl& syntax) {
  const List<ast::PathPart> parts = syntax.name.parts;
  const bool is_qualified = parts.size() > 1;
  Scope* scope = checker.at.scope;
  // A prototype inside a function declares one outside it.
  if (const Function* outer = checker.at.function)
    scope = outer->owner || outer->is_instance ? checker.global_scope : outer->scope;
  if (is_qualified) scope = resolve_qualifier(checker, parts.first(parts.size() - 1), syntax.name.is_global);
  if (!scope) return;
  const Detour detour(checker, scope);
  Function* function = make_function(checker, syntax, scope->owner);
  if (ast::is_operator(function->name)) check_operator(checker, *function);

  Function*& alike = checker.signatures[signature_key(scope, function->name, function->parameters)];
  if (Function* declared = find_declaration(alike, *function)) {
    check_same_result(checker, *declared, *function);
    if (!syntax.body) {
      for (u32 i = 0; i < declared->parameters.count(); ++i)
        inherit_default(*declared->parameters[i], *function->parameters[i]);
      function = declared;
    } else if (declared->syntax->body) {
      checker.report(function->loc, kFunctionRedefinition, function->name)
          .note(declared->loc, "the first definition is here");
    } else {
      adopt_definition(checker, *declared, *function);
      function = declared;
    }
  } else if (is_qualified) {
    checker.report(function->loc, kNoSuchMethod, function->name);
  } else {
    declare_overload(checker, scope, function->name, function->loc, {.function = function});
    checker.program.functions.push(function);
    function->same_signature_hash = alike;
    alike = function;
  }
  function->is_at_file_scope = scope == checker.global_scope;
  function->is_instance = is_within_instance(scope);
  check_defaults(checker, *function);
  if (!syntax.body || function->is_instance) return;
  if (scope->owner && !is_qualified) {
    checker.pending_methods.push(function);
  } else {
    check_body(checker, *function);
  }
}

void check_body(Checker& checker, Function& function) {
  const Detour detour(checker, make_scope(checker, function.scope));
  checker.at.function = &function;
  checker.at.scope->horizon = function.horizon;
  if (!function.type->is(TypeKind::Void)) require_value_type(checker, function.type, function.loc);
  for (Variable* parameter : function.parameters) {
    if (!parameter->type->record || !is_open(parameter->type))
      require_value_type(checker, parameter->type, parameter->loc);
    declare(checker, checker.at.scope,
            {.name = parameter->name, .loc = parameter->loc, .variable = parameter});
  }
  function.body = check_function_block(checker, *function.syntax->body);
}

void check_pending_methods(Checker& checker) {
  // A body may declare a struct, and so add to the list.
  for (u32 i = 0; i < checker.pending_methods.size(); ++i) check_body(checker, *checker.pending_methods[i]);
  checker.pending_methods.clear();
}

}  // namespace refract::sema
