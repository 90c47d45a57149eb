#include "sema/templates.h"

#include "sema/check.h"
#include "sema/conversions.h"

namespace refract::sema {

namespace {

constexpr Error<2> kTemplateArguments{"template-arguments", "the template '{}' {}"};
constexpr Error<1> kNoTemplate{"no-such-template", "no template '{}' matches this declaration"};
constexpr Error<1> kTooDeep{"instantiation-depth", "templates are instantiated more than {} deep"};
constexpr Error<1> kTooMany{"too-many-instances", "templates have more than {} instances"};

constexpr u32 kMaxInstances = 50'000;
/// A struct's instance is made on the stack of whatever names it; a function's is queued.
constexpr u32 kMaxStructDepth = 48;
constexpr u32 kMaxFunctionDepth = 256;

const ast::StructDecl* struct_of(const ast::TemplateDecl& syntax) {
  const ast::Decl* inner = syntax.inner;
  if (inner->kind == ast::DeclKind::Variables && inner->as<ast::VariablesDecl>().declarators.empty())
    inner = inner->as<ast::VariablesDecl>().type->definition;
  return inner && inner->kind == ast::DeclKind::Struct ? &inner->as<ast::StructDecl>() : nullptr;
}

/// The `<T, int>` of a struct's or a variable's specialization.
List<ast::TemplateArg> specialized_for(const ast::TemplateDecl& syntax) {
  const ast::StructDecl* record = struct_of(syntax);
  return record ? record->name.args : syntax.inner->as<ast::VariablesDecl>().declarators[0].specialization;
}

/// While it lives, errors are counted but not shown: a substitution that fails only rules a candidate out.
class Trial {
 public:
  explicit Trial(Checker& checker) : checker_(checker), shown_(checker.diagnostics), hidden_(checker.arena) {
    checker.diagnostics = &hidden_;
  }
  Trial(const Trial&) = delete;
  Trial& operator=(const Trial&) = delete;
  ~Trial() { checker_.diagnostics = shown_; }

  bool has_failed() const { return hidden_.has_errors(); }

 private:
  Checker& checker_;
  Diagnostics* shown_;
  Diagnostics hidden_;
};

void bind_parameter(Checker& checker, Scope* scope, const ast::TemplateParameter& parameter,
                    const TemplateValue& value) {
  declare(checker, scope,
          {.kind = value.is_type ? SymbolKind::Type : SymbolKind::Constant,
           .name = parameter.name,
           .loc = parameter.loc,
           .declared = {value.type},
           .value = value.value});
}

Scope* bind_all(Checker& checker, Scope* parent, List<ast::TemplateParameter> parameters,
                List<TemplateValue> values) {
  Scope* scope = make_scope(checker, parent);
  for (u32 i = 0; i < min(parameters.count(), values.count()); ++i)
    bind_parameter(checker, scope, parameters[i], values[i]);
  return scope;
}

/// Gives a value its parameter's type, and a literal's type a name. False if the kinds differ.
bool adapt(Checker& checker, const ast::TemplateParameter& parameter, TemplateValue& value) {
  if (value.is_type != (parameter.value_type == nullptr)) return false;
  if (value.is_type) {
    if (value.type->is_numeric())
      value.type = checker.types.with_scalar(value.type, concrete(value.type->scalar));
    return true;
  }
  const Type* type = resolve_type(checker, *parameter.value_type).type;
  if (!type->is(TypeKind::Enum) && (!type->is(TypeKind::Scalar) || is_float(type->scalar))) return false;
  Expr* converted =
      cast(checker, checker.integer(value.type, value.value, parameter.loc), type, parameter.loc);
  value.type = type;
  return evaluate_integer(checker, converted, "a template's argument", value.value);
}

/// Fills in the defaults, and gives a scope in which the parameters have these values. Null if one has none.
Scope* complete_arguments(Checker& checker, const Template& pattern, const ast::TemplateDecl& syntax,
                          std::span<TemplateValue> values) {
  const Detour detour(checker, make_scope(checker, pattern.scope));
  for (u32 i = 0; i < syntax.parameters.count(); ++i) {
    const ast::TemplateParameter& parameter = syntax.parameters[i];
    if (!values[i].type) {
      ast::TemplateArg fallback = parameter.default_arg;
      if (!fallback.type && !fallback.value && &syntax == pattern.syntax)
        fallback = pattern.first->parameters[i].default_arg;
      Vec<TemplateValue> resolved(checker.arena);
      if ((!fallback.type && !fallback.value) || !resolve_arguments(checker, {fallback}, resolved))
        return nullptr;
      values[i] = resolved[0];
    }
    if (!adapt(checker, parameter, values[i])) return nullptr;
    bind_parameter(checker, checker.at.scope, parameter, values[i]);
  }
  return checker.at.scope;
}

std::span<TemplateValue> start_arguments(Checker& checker, const ast::TemplateDecl& syntax,
                                         List<TemplateValue> given) {
  const std::span<TemplateValue> values = checker.arena.array<TemplateValue>(syntax.parameters.size());
  for (size_t i = 0; i < min(given.size(), values.size()); ++i) values[i] = given[i];
  return values;
}

bool are_equal(List<TemplateValue> a, List<TemplateValue> b) {
  for (u32 i = 0; i < min(a.count(), b.count()); ++i) {
    if (a[i].is_type != b[i].is_type || (a[i].is_type ? a[i].type != b[i].type : a[i].value != b[i].value))
      return false;
  }
  return true;
}

u64 hash_arguments(List<TemplateValue> arguments) {
  u32 hash = 0;
  for (const TemplateValue& argument : arguments)
    hash =
        hash_combine(hash, hash_of(argument.is_type ? argument.type->id : static_cast<u64>(argument.value)));
  return hash;
}

Instance* find_instance(const Template& pattern, List<TemplateValue> arguments) {
  Instance* instance = pattern.instances_by_hash.get(hash_arguments(arguments));
  while (instance && !are_equal(instance->arguments, arguments)) instance = instance->same_hash;
  return instance;
}

/// Each instance can name two more, so depth alone does not bound their number.
void count_instance(Checker& checker, Loc loc) {
  if (++checker.instance_count <= kMaxInstances) return;
  checker.program.context.diagnostics.report(loc, kTooMany, kMaxInstances);
  checker.program.context.abandon();
}

Instance& add_instance(Template& pattern, Instance* instance) {
  Instance*& alike = pattern.instances_by_hash[hash_arguments(instance->arguments)];
  instance->same_hash = alike;
  return *(alike = pattern.instances.push(instance));
}

/// The scope of a partial specialization's parameters, if these arguments fit it.
Scope* match_specialization(Checker& checker, const Template& pattern, const ast::TemplateDecl& candidate,
                            List<TemplateValue> arguments) {
  const Trial trial(checker);
  const Detour detour(checker, pattern.scope);
  const List<ast::TemplateArg> written = specialized_for(candidate);
  const Deduction deduction{checker, candidate.parameters, start_arguments(checker, candidate, {}), true};
  for (u32 i = 0; i < written.count(); ++i) {
    if (i >= arguments.count() || !deduction.match(written[i], arguments[i])) return nullptr;
  }
  checker.at.scope = complete_arguments(checker, pattern, candidate, deduction.values);
  Vec<TemplateValue> substituted(checker.arena);
  const bool fits = checker.at.scope && resolve_arguments(checker, written, substituted) &&
                    are_equal(substituted.list(), arguments);
  return fits && !trial.has_failed() ? checker.at.scope : nullptr;
}

/// How many of a partial specialization's arguments say more than "anything".
u32 specificity(const ast::TemplateDecl& candidate) {
  u32 bare = 0;
  for (const ast::TemplateArg& argument : specialized_for(candidate)) {
    if (argument.type && argument.type->dimensions.empty() && !argument.type->path.parts.empty() &&
        !argument.type->path.parts.back().has_args) {
      for (const ast::TemplateParameter& parameter : candidate.parameters)
        bare += parameter.name == argument.type->path.parts[0].name ? 1 : 0;
    }
  }
  return 1024 - 16 * candidate.parameters.count() - bare;
}

void make_struct_instance(Checker& checker, Template& pattern, Instance& instance,
                          const ast::StructDecl& syntax) {
  const Type* type = instance.type.type = make_struct(checker, pattern.name);
  type->record->pattern = &pattern;
  type->record->arguments = instance.arguments;
  declare(checker, type->record->scope,
          {.kind = SymbolKind::Type, .name = pattern.name, .loc = pattern.loc, .declared = {type}});
  if (syntax.has_body) define_struct(checker, type, syntax);
}

/// `template <typename T> const T S<T>::zero = 0;`
void define_static(Checker& checker, const Template& pattern, const ast::TemplateDecl& syntax,
                   const Instance& instance) {
  const Detour detour(checker, bind_all(checker, pattern.scope, syntax.parameters, instance.arguments));
  check_decl(checker, *syntax.inner);
}

/// In the scope of the template's parameters.
void fill_instance(Checker& checker, Template& pattern, Instance& instance) {
  const ast::TemplateDecl* chosen = pattern.syntax;
  for (const ast::TemplateDecl* candidate : pattern.specializations) {
    if (chosen != pattern.syntax && specificity(*candidate) <= specificity(*chosen)) continue;
    if (Scope* scope = match_specialization(checker, pattern, *candidate, instance.arguments)) {
      chosen = candidate;
      checker.at.scope = scope;
    }
  }
  const ast::Decl& inner = *chosen->inner;
  if (const ast::StructDecl* syntax = struct_of(*chosen)) {
    make_struct_instance(checker, pattern, instance, *syntax);
    if (chosen != pattern.syntax) return;
    for (const ast::TemplateDecl* outside : pattern.outside_statics)
      define_static(checker, pattern, *outside, instance);
  } else if (inner.kind == ast::DeclKind::Using) {
    instance.type = resolve_type(checker, *inner.as<ast::UsingDecl>().type);
  } else {
    Vec<Variable*> declared(checker.arena);
    check_decl(checker, inner, &declared);
    if (!declared.empty()) instance.variable = declared[0];
  }
}

/// Resolves `use`'s arguments, with the defaults. Gives the scope that binds them, or null after an error.
Scope* bind_written(Checker& checker, const Template& pattern, const ast::PathPart& use,
                    std::span<TemplateValue>& values) {
  Vec<TemplateValue> given(checker.arena);
  if (!resolve_arguments(checker, use.args, given)) return nullptr;
  values = start_arguments(checker, *pattern.syntax, given.list());
  Scope* scope =
      given.size() <= values.size() ? complete_arguments(checker, pattern, *pattern.syntax, values) : nullptr;
  if (!scope)
    checker.report(use.loc, kTemplateArguments, pattern.name, "does not take these arguments")
        .note(pattern.loc, "it is declared here");
  return scope;
}

Template* make_template(Checker& checker, const ast::TemplateDecl& syntax, Name name, Loc loc) {
  auto* pattern = checker.arena.make<Template>(checker.arena);
  pattern->name = name;
  pattern->loc = loc;
  pattern->syntax = pattern->first = &syntax;
  pattern->scope = checker.at.scope;
  return pattern;
}

Template* find_template(Checker& checker, const ast::Path& path) {
  const Symbol* symbol = look_up(checker, path, Wanted::ScopeOrType).symbol;
  if (symbol && symbol->kind == SymbolKind::Template) return symbol->pattern;
  checker.report(path.parts.back().loc, kNoTemplate, path.parts.back().name);
  return nullptr;
}

void specialize_struct(Checker& checker, const ast::TemplateDecl& syntax, const ast::StructDecl& inner) {
  Template* pattern = find_template(checker, {List<ast::PathPart>(&inner.name, 1)});
  if (pattern && !struct_of(*pattern->syntax)) checker.report(inner.name.loc, kNoTemplate, pattern->name);
  if (!pattern || !struct_of(*pattern->syntax) || !inner.has_body) return;
  if (!syntax.parameters.empty()) {
    pattern->specializations.push(&syntax);
    return;
  }
  std::span<TemplateValue> values;
  if (!bind_written(checker, *pattern, inner.name, values)) return;
  if (find_instance(*pattern, values))
    checker.report(inner.name.loc, kTemplateArguments, pattern->name,
                   "already has an instance with these arguments");
  make_struct_instance(checker, *pattern, add_instance(*pattern, checker.arena.make<Instance>(values)),
                       inner);
}

void declare_named_template(Checker& checker, const ast::TemplateDecl& syntax, Name name, Loc loc) {
  const Symbol* known = checker.at.scope->symbols.get(name);
  const ast::StructDecl* earlier =
      known && known->kind == SymbolKind::Template ? struct_of(*known->pattern->syntax) : nullptr;
  const ast::StructDecl* inner = struct_of(syntax);
  if (earlier && inner && !(earlier->has_body && inner->has_body) &&
      known->pattern->syntax->parameters.size() == syntax.parameters.size()) {
    if (!inner->has_body) return;
    known->pattern->syntax = &syntax;
    // Instances that were only named so far now have a definition.
    for (u32 i = 0; i < known->pattern->instances.size(); ++i) {
      const Instance& instance = *known->pattern->instances[i];
      Record& record = *instance.type.type->record;
      if (record.is_complete) continue;
      record.scope->parent = bind_all(checker, known->pattern->scope, syntax.parameters, instance.arguments);
      const Detour detour(checker, record.scope->parent);
      define_struct(checker, instance.type.type, *inner);
    }
    return;
  }
  declare(checker, checker.at.scope,
          {.kind = SymbolKind::Template,
           .name = name,
           .loc = loc,
           .pattern = make_template(checker, syntax, name, loc)});
}

bool is_same_spelling(const ast::TypeSpec& a, const ast::TemplateDecl& a_syntax, const ast::TypeSpec& b,
                      const ast::TemplateDecl& b_syntax) {
  if (a.path.parts.empty() || b.path.parts.empty()) return false;
  for (u32 i = 0; i < a_syntax.parameters.count(); ++i) {
    if (a_syntax.parameters[i].name == a.path.parts.back().name)
      return b_syntax.parameters[i].name == b.path.parts.back().name;
  }
  return a.path.parts.back().name == b.path.parts.back().name;
}

/// Whether two function templates look like one, declared twice.
bool is_redeclaration(const ast::TemplateDecl& a, const ast::TemplateDecl& b) {
  const auto& first = a.inner->as<ast::FunctionDecl>();
  const auto& second = b.inner->as<ast::FunctionDecl>();
  if ((first.body && second.body) || a.parameters.size() != b.parameters.size() ||
      first.parameters.size() != second.parameters.size())
    return false;
  for (u32 i = 0; i < first.parameters.count(); ++i) {
    if (!is_same_spelling(*first.parameters[i].type, a, *second.parameters[i].type, b)) return false;
  }
  return true;
}

/// `template <> float f<float>(float x) {...}`
void specialize_function(Checker& checker, Scope* scope, const ast::FunctionDecl& syntax) {
  const ast::PathPart& name = syntax.name.parts.back();
  Vec<TemplateValue> given(checker.arena);
  if (!resolve_arguments(checker, name.args, given)) return;
  const Detour detour(checker, scope);
  const Function* definition = make_function(checker, syntax, scope->owner);
  Vec<const Type*> types(checker.arena);
  for (const Variable* parameter : definition->parameters) types.push(parameter->type);
  Vec<const Overload*> overloads(checker.arena);
  if (Scope* home = find_scope(scope, name.name)) collect_overloads(home, name.name, overloads);
  for (const Overload* overload : overloads) {
    Function* instance = overload->pattern ? deduce_function(checker, *overload->pattern, given.list(),
                                                             types.list(), name.loc, definition->type)
                                           : overload->function;
    if (!instance || !instance->is_instance || !have_same_parameters(*instance, *definition)) continue;
    if (!syntax.body) return;
    adopt_definition(*instance, *definition);
    instance->is_specialized = true;
    return;
  }
  checker.report(name.loc, kNoTemplate, name.name);
}

void declare_function_template(Checker& checker, const ast::TemplateDecl& syntax,
                               const ast::FunctionDecl& inner) {
  const List<ast::PathPart> parts = inner.name.parts;
  const ast::PathPart& name = parts.back();
  Scope* scope = parts.size() > 1
                     ? resolve_qualifier(checker, parts.first(parts.size() - 1), inner.name.is_global)
                     : checker.at.scope;
  if (!scope) return;
  if (syntax.parameters.empty()) {
    specialize_function(checker, scope, inner);
    return;
  }
  const Symbol* known = scope->symbols.get(name.name);
  for (Overload* overload = known && known->kind == SymbolKind::Functions ? known->overloads : nullptr;
       overload; overload = overload->next) {
    if (!overload->pattern || !is_redeclaration(*overload->pattern->syntax, syntax)) continue;
    if (inner.body) overload->pattern->syntax = &syntax;
    return;
  }
  if (parts.size() > 1) checker.report(name.loc, kNoTemplate, name.name);
  declare_overload(checker, scope, name.name, name.loc,
                   {.pattern = make_template(checker, syntax, name.name, name.loc)});
}

/// The part of `S<T>::f` that names the struct template, if the declaration is such a member's.
List<ast::PathPart> template_qualifier(const ast::TemplateDecl& syntax) {
  const ast::Decl* inner = syntax.inner->kind == ast::DeclKind::Template
                               ? syntax.inner->as<ast::TemplateDecl>().inner
                               : syntax.inner;
  if (syntax.parameters.empty()) return {};
  if (inner->kind == ast::DeclKind::Variables && !inner->as<ast::VariablesDecl>().declarators.empty()) {
    return inner->as<ast::VariablesDecl>().declarators[0].qualifier.parts;
  }
  if (inner->kind != ast::DeclKind::Function) return {};
  const List<ast::PathPart> parts = inner->as<ast::FunctionDecl>().name.parts;
  return parts.size() > 1 && parts[parts.size() - 2].has_args
             ? List<ast::PathPart>(parts.first(parts.size() - 1))
             : List<ast::PathPart>();
}

/// Looks for a definition outside its struct template, as in `template <typename T> void S<T>::f() {}`.
void find_outside_definition(Checker& checker, Function& function) {
  const Record& record = *function.owner->record;
  for (const ast::TemplateDecl* outside : record.pattern->outside_members) {
    const auto* member =
        outside->inner->kind == ast::DeclKind::Template ? &outside->inner->as<ast::TemplateDecl>() : nullptr;
    const auto& syntax = (member ? member->inner : outside->inner)->as<ast::FunctionDecl>();
    if (syntax.name.parts.back().name != function.name ||
        (member != nullptr) != (function.pattern != nullptr))
      continue;
    Scope* scope = bind_all(checker, record.scope, outside->parameters, record.arguments);
    const Detour detour(checker,
                        member ? bind_all(checker, scope, member->parameters, function.arguments) : scope);
    const Function* definition = make_function(checker, syntax, function.owner);
    if (have_same_parameters(function, *definition)) adopt_definition(function, *definition);
  }
}

void check_instance(Checker& checker, Function& function) {
  if (const Template* pattern = function.pattern;
      pattern && !function.is_specialized && function.syntax != pattern->syntax->inner) {
    const Detour detour(checker,
                        bind_all(checker, pattern->scope, pattern->syntax->parameters, function.arguments));
    adopt_definition(
        function, *make_function(checker, pattern->syntax->inner->as<ast::FunctionDecl>(), function.owner));
  }
  if (!function.syntax->body && function.owner && function.owner->record->pattern)
    find_outside_definition(checker, function);
  if (!function.syntax->body) return;
  checker.diagnostics->push_context(
      {function.first_call,
       format(checker.arena, "in the instance of '{}' that is called here", function.name)});
  check_body(checker, function);
  checker.diagnostics->pop_context();
}

}  // namespace

bool Template::is_variable() const {
  return syntax->inner->kind == ast::DeclKind::Variables && !struct_of(*syntax);
}

bool resolve_arguments(Checker& checker, List<ast::TemplateArg> syntax, Vec<TemplateValue>& values) {
  for (const ast::TemplateArg& argument : syntax) {
    TemplateValue value{.is_type = argument.type != nullptr};
    if (argument.type) {
      value.type = resolve_type(checker, *argument.type).type;
      if (value.type == checker.types.unknown()) return false;
    } else {
      Expr* expr = check_expr(checker, *argument.value);
      if (expr->type->is_unknown() || !evaluate_integer(checker, expr, "a template's argument", value.value))
        return false;
      value.type = checker.types.with_scalar(expr->type, expr->type->scalar);
    }
    values.push(value);
  }
  return true;
}

void declare_template(Checker& checker, const ast::TemplateDecl& syntax) {
  const ast::Decl& inner = *syntax.inner;
  if (const List<ast::PathPart> qualifier = template_qualifier(syntax); !qualifier.empty()) {
    Template* pattern = find_template(checker, {qualifier});
    if (!pattern) return;
    const bool is_static = inner.kind == ast::DeclKind::Variables;
    (is_static ? pattern->outside_statics : pattern->outside_members).push(&syntax);
    for (const Instance* instance : is_static ? pattern->instances.list() : List<Instance*>())
      define_static(checker, *pattern, syntax, *instance);
  } else if (const ast::StructDecl* record = struct_of(syntax)) {
    if (record->name.has_args) {
      specialize_struct(checker, syntax, *record);
    } else {
      declare_named_template(checker, syntax, record->name.name, record->name.loc);
    }
  } else if (inner.kind == ast::DeclKind::Function) {
    declare_function_template(checker, syntax, inner.as<ast::FunctionDecl>());
  } else if (inner.kind == ast::DeclKind::Using) {
    declare_named_template(checker, syntax, inner.as<ast::UsingDecl>().alias, inner.loc);
  } else if (inner.kind == ast::DeclKind::Template) {
    declare_template(checker, inner.as<ast::TemplateDecl>());
  } else if (inner.kind == ast::DeclKind::Variables && !inner.as<ast::VariablesDecl>().declarators.empty()) {
    const ast::Declarator& declarator = inner.as<ast::VariablesDecl>().declarators[0];
    if (!declarator.specialization.empty()) {
      const ast::PathPart name{declarator.name, declarator.loc};
      Template* pattern = find_template(checker, {List<ast::PathPart>(&name, 1)});
      if (pattern && pattern->is_variable()) pattern->specializations.push(&syntax);
    } else if (declarator.qualifier.parts.empty()) {
      declare_named_template(checker, syntax, declarator.name, declarator.loc);
    } else {
      check_decl(checker, inner);
    }
  }
}

const Instance* instantiate(Checker& checker, Template& pattern, const ast::PathPart& use) {
  std::span<TemplateValue> values;
  Scope* scope = bind_written(checker, pattern, use, values);
  if (!scope) return nullptr;
  Instance* instance = find_instance(pattern, values);
  if (!instance) {
    if (checker.struct_depth >= kMaxStructDepth) {
      checker.program.context.diagnostics.report(use.loc, kTooDeep, kMaxStructDepth);
      return nullptr;
    }
    count_instance(checker, use.loc);
    instance = checker.arena.make<Instance>(values);
    const bool is_struct = struct_of(*pattern.syntax) != nullptr;
    if (is_struct) add_instance(pattern, instance);
    // An error within a struct is a real one, even if a candidate's signature led here.
    Diagnostics* const outer = checker.diagnostics;
    if (is_struct) checker.diagnostics = &checker.program.context.diagnostics;
    checker.diagnostics->push_context(
        {use.loc, format(checker.arena, "in the instance of '{}' that is named here", pattern.name)});
    const u32 errors_before = checker.diagnostics->error_count();
    ++checker.struct_depth;
    const Detour detour(checker, scope);
    fill_instance(checker, pattern, *instance);
    --checker.struct_depth;
    // An alias that fails must fail again the next time that it is tried.
    if (!is_struct && checker.diagnostics->error_count() == errors_before) add_instance(pattern, instance);
    checker.diagnostics->pop_context();
    checker.diagnostics = outer;
  }
  return instance->type.type || instance->variable ? instance : nullptr;
}

Function* deduce_function(Checker& checker, Template& pattern, List<TemplateValue> given,
                          List<const Type*> arguments, Loc loc, const Type* result) {
  const ast::TemplateDecl& syntax = *pattern.syntax;
  const auto& inner = syntax.inner->as<ast::FunctionDecl>();
  if (given.size() > syntax.parameters.size() || arguments.size() > inner.parameters.size()) return nullptr;
  const Trial trial(checker);
  const Detour detour(checker, pattern.scope);
  const std::span<TemplateValue> values = start_arguments(checker, syntax, given);
  const Deduction deduction{checker, syntax.parameters.subspan(given.size()), values.subspan(given.size())};
  for (u32 i = 0; i < arguments.count(); ++i) {
    if (!deduction.match(*inner.parameters[i].type, inner.parameters[i].declarator.dimensions, arguments[i]))
      return nullptr;
  }
  if (result && !deduction.match(*inner.result, {}, result)) return nullptr;
  checker.at.scope = complete_arguments(checker, pattern, syntax, values);
  if (!checker.at.scope || trial.has_failed()) return nullptr;
  if (const Instance* known = find_instance(pattern, values)) return known->function;
  Function* function = make_function(checker, inner, pattern.scope->owner);
  if (trial.has_failed()) return nullptr;
  count_instance(checker, loc);
  function->pattern = &pattern;
  function->arguments = values;
  function->is_instance = true;
  function->first_call = loc;
  add_instance(pattern, checker.arena.make<Instance>(values, DeclaredType{}, function));
  return function;
}

void check_pending_instances(Checker& checker) {
  // A body may call further instances, and so add to the list.
  for (u32 i = 0; i < checker.pending_instances.size(); ++i) {
    Function& function = *checker.pending_instances[i];
    checker.instantiation_depth = function.depth;
    if (function.depth > kMaxFunctionDepth) {
      checker.report(function.first_call, kTooDeep, kMaxFunctionDepth);
      break;
    }
    check_instance(checker, function);
    check_pending_methods(checker);
  }
  checker.program.instances = checker.pending_instances.list();
  checker.pending_instances = Vec<Function*>(checker.arena);
  checker.instantiation_depth = 0;
}

}  // namespace refract::sema
