#include "sema/templates.h"

#include "sema/check.h"
#include "sema/conversions.h"

namespace refract::sema {

namespace {

constexpr Error<2> kTemplateArguments{"template-arguments", "the template '{}' {}"};
constexpr Error<1> kTooDeep{"instantiation-depth", "templates are instantiated more than {} deep"};
constexpr Error<1> kTooNested{
    "instantiation-depth",
    "the expressions and template arguments that lead here are nested more than {} deep"};
constexpr Error<1> kTooMany{"too-many-instances", "templates have more than {} instances"};

constexpr u32 kMaxInstances = 50'000;
/// A struct's instance is made on the stack of whatever needs it; a function's is queued.
constexpr u32 kMaxStructDepth = 66;  // Enough to walk the bits of a 64-bit number.
constexpr u32 kMaxNesting = 320;
/// What a list of template arguments takes of the stack, in expressions.
constexpr u32 kArgumentsNesting = 4;
constexpr u32 kMaxFunctionDepth = 256;
constexpr u32 kMaxCallersShown = 4;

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
           .declared = {value.type, value.is_const, value.is_volatile, value.is_reference},
           .value = value.value});
}

/// Where the template's text is checked. Without `values`, its parameters are still to be bound.
Scope* bind_all(Checker& checker, Scope* parent, const ast::TemplateDecl& syntax,
                List<TemplateValue> values = {}) {
  Scope* scope = make_scope(checker, parent);
  scope->horizon = checker.horizons.get(&syntax);
  for (u32 i = 0; i < min(syntax.parameters.count(), values.count()); ++i)
    bind_parameter(checker, scope, syntax.parameters[i], values[i]);
  return scope;
}

/// Gives a value its parameter's type, and a literal's type a name. False if the kinds differ.
bool adapt(Checker& checker, const ast::TemplateParameter& parameter, TemplateValue& value) {
  if (value.is_type != (parameter.value_type == nullptr)) return false;
  if (parameter.is_template) {
    value.type = template_of(checker, value.type);
    return value.type != nullptr;
  }
  if (value.type->is(TypeKind::Template)) return false;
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
  const Detour detour(checker, bind_all(checker, pattern.scope, syntax));
  for (u32 i = 0; i < syntax.parameters.count(); ++i) {
    const ast::TemplateParameter& parameter = syntax.parameters[i];
    if (!values[i].type) {
      ast::TemplateArg fallback = parameter.default_arg;
      if (!fallback.type && !fallback.value && (&syntax == pattern.syntax || &syntax == pattern.first))
        fallback = (&syntax == pattern.first ? pattern.syntax : pattern.first)->parameters[i].default_arg;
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
    if (a[i].is_type != b[i].is_type || (a[i].is_type ? a[i] != b[i] : a[i].value != b[i].value))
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

/// Whether `arguments` fit what a partial specialization, or a member outside its struct, has `written`.
/// If so, sets `values` to those of its own parameters.
bool match_arguments(Checker& checker, const Template& pattern, const ast::TemplateDecl& candidate,
                     List<ast::TemplateArg> written, List<TemplateValue> arguments,
                     List<TemplateValue>& values) {
  const Trial trial(checker);
  const Detour detour(checker, bind_all(checker, pattern.scope, candidate));
  const Deduction deduction{checker, candidate.parameters, start_arguments(checker, candidate, {}), true};
  for (u32 i = 0; i < written.count(); ++i) {
    if (i >= arguments.count() || !deduction.match(written[i], arguments[i])) return false;
  }
  checker.at.scope = complete_arguments(checker, pattern, candidate, deduction.values);
  Vec<TemplateValue> given(checker.arena);
  if (!checker.at.scope || !resolve_arguments(checker, written, given)) return false;
  const std::span<TemplateValue> substituted = start_arguments(checker, *pattern.syntax, given.list());
  values = deduction.values;
  return complete_arguments(checker, pattern, *pattern.syntax, substituted) &&
         are_equal(substituted, arguments) && !trial.has_failed();
}

/// A template or one of its specializations, with the values of its own parameters.
struct Definition {
  const ast::TemplateDecl* syntax;
  List<TemplateValue> values;
};

Definition choose_definition(Checker& checker, const Template& pattern, List<TemplateValue> arguments,
                             Loc use) {
  Definition best{pattern.syntax, arguments};
  const ast::TemplateDecl* rival = nullptr;
  for (const ast::TemplateDecl* candidate : pattern.specializations) {
    List<TemplateValue> values;
    if (!match_arguments(checker, pattern, *candidate, specialized_for(*candidate), arguments, values))
      continue;
    if (best.syntax == pattern.syntax || weight_of(values) < weight_of(best.values)) {
      best = {candidate, values};
      rival = nullptr;
    } else if (weight_of(values) == weight_of(best.values)) {
      rival = candidate;
    }
  }
  if (rival) {
    checker.report(use, kTemplateArguments, pattern.name, "has several specializations that fit equally well")
        .note(best.syntax->loc, "this is one")
        .note(rival->loc, "this is another");
  }
  return best;
}

/// The scope of a definition that stands outside its struct template, if it is a member of this instance.
Scope* bind_outside(Checker& checker, const ast::TemplateDecl& outside, const Record& instance,
                    Scope* members) {
  List<TemplateValue> values;
  const bool is_member =
      match_arguments(checker, *instance.pattern, outside, template_qualifier(outside).back().args,
                      instance.arguments, values) &&
      weight_of(values) == instance.generality;
  return is_member ? bind_all(checker, members, outside, values) : nullptr;
}

Instance& name_struct_instance(Checker& checker, Template& pattern, List<TemplateValue> arguments, Loc use) {
  if (Instance* known = find_instance(pattern, arguments)) return *known;
  count_instance(checker, use);
  const Detour detour(checker, pattern.scope);
  const Type* type = make_struct(checker, pattern.name);
  Record& record = *type->record;
  record.pattern = &pattern;
  record.arguments = arguments;
  record.weight = weight_of(arguments);
  record.is_deferred = true;
  declare(checker, record.scope,
          {.kind = SymbolKind::Type, .name = pattern.name, .loc = pattern.loc, .declared = {type}});
  return add_instance(pattern, checker.arena.make<Instance>(arguments, DeclaredType{type}));
}

/// It stays deferred while its template has no body.
void define_instance(Checker& checker, const Type* type, Loc use) {
  Record& record = *type->record;
  const Template& pattern = *record.pattern;
  const Definition chosen = choose_definition(checker, pattern, record.arguments, use);
  const ast::StructDecl& syntax = *struct_of(*chosen.syntax);
  record.is_deferred = !syntax.has_body;
  if (record.is_deferred) return;
  record.generality = weight_of(chosen.values);
  checker.at.scope = record.scope->parent = bind_all(checker, pattern.scope, *chosen.syntax, chosen.values);
  define_struct(checker, type, syntax);
  for (const ast::TemplateDecl* outside : pattern.outside_statics) define_static(checker, *outside, record);
}

/// Of an alias or a variable. Null after an error.
Instance* make_instance(Checker& checker, Template& pattern, List<TemplateValue> arguments, Loc use) {
  const Instantiation instantiation(checker, pattern.scope, pattern.name, use, true);
  if (instantiation.is_too_deep()) return nullptr;
  count_instance(checker, use);
  const u32 errors_before = checker.diagnostics->error_count();
  const Definition chosen = choose_definition(checker, pattern, arguments, use);
  checker.at.scope = bind_all(checker, pattern.scope, *chosen.syntax, chosen.values);
  auto* instance = checker.arena.make<Instance>(arguments);
  if (const ast::Decl& inner = *chosen.syntax->inner; inner.kind == ast::DeclKind::Using) {
    instance->type = resolve_type(checker, *inner.as<ast::UsingDecl>().type);
  } else {
    Vec<Variable*> declared(checker.arena);
    check_decl(checker, inner, &declared);
    if (declared.empty()) return nullptr;
    instance->variable = declared[0];
  }
  // One that fails must fail again the next time that it is tried.
  return checker.diagnostics->error_count() == errors_before ? &add_instance(pattern, instance) : nullptr;
}

/// What a template's bare name is as an argument, or null if `spec` is not one.
const Type* named_template(Checker& checker, const ast::TypeSpec& spec) {
  const List<ast::PathPart> parts = spec.path.parts;
  if (parts.empty() || parts.back().has_args) return nullptr;
  for (const ast::PathPart& part : parts) {
    if (part.has_args) return nullptr;
  }
  const Name name = parts.back().name;
  const Symbol* symbol = look_up(checker, spec.path, Wanted::ScopeOrType).symbol;
  if (!symbol) {
    // The other built-in templates are also types.
    const BuiltinObject* builtin = builtin_object(name.text());
    const bool needs_arguments = builtin && builtin->is_template && builtin->name > ObjectName::Buffer &&
                                 builtin->name != ObjectName::Unsupported;
    return needs_arguments ? checker.types.template_name(name, nullptr, builtin) : nullptr;
  }
  if (symbol->kind == SymbolKind::Template)
    return checker.types.template_name(symbol->pattern->name, symbol->pattern, nullptr);
  return symbol->kind == SymbolKind::Type && symbol->declared.type->is(TypeKind::Template)
             ? symbol->declared.type
             : nullptr;
}

bool resolve_argument(Checker& checker, const ast::TemplateArg& argument, Vec<TemplateValue>& values) {
  if (argument.type) {
    const Type* name = named_template(checker, *argument.type);
    const DeclaredType declared = name ? DeclaredType{name} : resolve_type(checker, *argument.type);
    values.push({.type = declared.type,
                 .is_const = declared.is_const,
                 .is_volatile = declared.is_volatile,
                 .is_reference = declared.is_reference});
    return declared.type != checker.types.unknown();
  }
  Expr* expr = check_expr(checker, *argument.value);
  i64 value = 0;
  if (expr->type->is_unknown() || !evaluate_integer(checker, expr, "a template's argument", value))
    return false;
  values.push({checker.types.with_scalar(expr->type, expr->type->scalar), false, value});
  return true;
}

/// Resolves `use`'s arguments, with the defaults. False after an error.
bool resolve_written(Checker& checker, const Template& pattern, const ast::PathPart& use,
                     std::span<TemplateValue>& values) {
  Vec<TemplateValue> given(checker.arena);
  if (!resolve_arguments(checker, use.args, given)) return false;
  values = start_arguments(checker, *pattern.syntax, given.list());
  const u32 errors_before = checker.diagnostics->error_count();
  if (given.size() <= values.size() && complete_arguments(checker, pattern, *pattern.syntax, values))
    return true;
  if (checker.diagnostics->error_count() > errors_before) return false;
  checker.report(use.loc, kTemplateArguments, pattern.name, "does not take these arguments")
      .note(pattern.loc, "it is declared here");
  return false;
}

/// Looks for a definition outside its struct template, as in `template <typename T> void S<T>::f() {}`.
void find_outside_definition(Checker& checker, Function& function) {
  const Scope* holder = function.owner->record->scope;
  while (holder && !(holder->owner && holder->owner->record->pattern)) holder = holder->parent;
  if (!holder) return;
  const Record& record = *holder->owner->record;
  for (const ast::TemplateDecl* outside : record.pattern->outside_members) {
    const auto* member =
        outside->inner->kind == ast::DeclKind::Template ? &outside->inner->as<ast::TemplateDecl>() : nullptr;
    const auto& syntax = (member ? member->inner : outside->inner)->as<ast::FunctionDecl>();
    const List<ast::PathPart> parts = syntax.name.parts;
    if (parts.back().name != function.name || parts[parts.size() - 2].name != function.owner->name ||
        (member != nullptr) != (function.pattern != nullptr))
      continue;
    Scope* scope = bind_outside(checker, *outside, record, function.owner->record->scope);
    if (!scope) continue;
    const Detour detour(checker, member ? bind_all(checker, scope, *member, function.arguments) : scope);
    const Function* definition = make_function(checker, syntax, function.owner);
    if (have_same_parameters(function, *definition)) adopt_definition(checker, function, *definition);
  }
}

void find_definition(Checker& checker, Function& function) {
  if (const Template* pattern = function.pattern;
      pattern && !function.is_specialized && function.syntax != pattern->syntax->inner) {
    const Detour detour(checker, bind_all(checker, pattern->scope, *pattern->syntax, function.arguments));
    adopt_definition(
        checker, function,
        *make_function(checker, pattern->syntax->inner->as<ast::FunctionDecl>(), function.owner));
  }
  if (!function.syntax->body && function.owner) find_outside_definition(checker, function);
}

/// Makes each diagnostic list the calls that lead to `function`, innermost first. Gives their number.
u32 push_callers(Checker& checker, const Function& function, u32 most) {
  if (!function.is_instance || most == 0) return 0;
  const u32 outer = function.first_caller ? push_callers(checker, *function.first_caller, most - 1) : 0;
  Text note(checker.arena);
  note << "in the instance '";
  if (function.owner) note << *function.owner << "::";
  note << function.name << function.arguments << "' that is called here";
  checker.diagnostics->push_context({function.first_call, note.view()});
  return outer + 1;
}

void check_instance(Checker& checker, Function& function) {
  find_definition(checker, function.origin ? *function.origin : function);
  if (function.origin) adopt_definition(checker, function, *function.origin);
  if (!function.syntax->body) return;
  const u32 callers = push_callers(checker, function, kMaxCallersShown);
  check_body(checker, function);
  for (u32 i = 0; i < callers; ++i) checker.diagnostics->pop_context();
}

}  // namespace

const ast::StructDecl* struct_of(const ast::TemplateDecl& syntax) {
  const ast::Decl* inner = syntax.inner;
  if (inner->kind == ast::DeclKind::Variables && inner->as<ast::VariablesDecl>().declarators.empty())
    inner = inner->as<ast::VariablesDecl>().type->definition;
  return inner && inner->kind == ast::DeclKind::Struct ? &inner->as<ast::StructDecl>() : nullptr;
}

Instantiation::Instantiation(Checker& checker, Scope* scope, Name name, Loc use, bool may_fail_quietly)
    : checker_(checker), outer_(checker.diagnostics), detour_(checker, scope) {
  Diagnostics& shown = checker.program.context.diagnostics;
  if (!may_fail_quietly) checker.diagnostics = &shown;
  if (++checker.struct_depth > kMaxStructDepth) shown.report(use, kTooDeep, kMaxStructDepth);
  if (checker.nesting > kMaxNesting) shown.report(use, kTooNested, kMaxNesting);
  checker.diagnostics->push_context(
      {use, format(checker.arena, "in the instance of '{}' that is needed here", name)});
}

Instantiation::~Instantiation() {
  --checker_.struct_depth;
  checker_.diagnostics->pop_context();
  checker_.diagnostics = outer_;
}

bool Instantiation::is_too_deep() const {
  return checker_.struct_depth > kMaxStructDepth || checker_.nesting > kMaxNesting;
}

u32 weight_of(List<TemplateValue> values) {
  u64 weight = 0;
  for (const TemplateValue& value : values) {
    weight += 1U + value.is_const + value.is_volatile;
    if (!value.is_type) continue;
    const Type* type = value.type;
    for (; type->element; type = type->element) weight += 2;
    if (type->is(TypeKind::Vector)) weight += 3;
    if (type->is(TypeKind::Matrix)) weight += 4;
    if (type->record && type->record->pattern) weight += 1 + u64{type->record->weight};
  }
  return static_cast<u32>(min(weight, u64{UINT32_MAX}));
}

bool Template::is_variable() const {
  return syntax->inner->kind == ast::DeclKind::Variables && !struct_of(*syntax);
}

bool resolve_arguments(Checker& checker, List<ast::TemplateArg> syntax, Vec<TemplateValue>& values) {
  bool is_valid = true;
  checker.nesting += kArgumentsNesting;
  for (const ast::TemplateArg& argument : syntax)
    is_valid = is_valid && resolve_argument(checker, argument, values);
  checker.nesting -= kArgumentsNesting;
  return is_valid;
}

const Instance* instantiate(Checker& checker, Template& pattern, const ast::PathPart& use) {
  std::span<TemplateValue> values;
  if (!resolve_written(checker, pattern, use, values)) return nullptr;
  if (struct_of(*pattern.syntax)) return &name_struct_instance(checker, pattern, values, use.loc);
  const Instance* known = find_instance(pattern, values);
  return known ? known : make_instance(checker, pattern, values, use.loc);
}

bool complete(Checker& checker, const Type* type, Loc use) {
  type = innermost(type);
  Record* record = type->record;
  if (!record || !record->is_deferred) return true;
  const Instantiation instantiation(checker, record->scope->parent, type->name, use);
  if (instantiation.is_too_deep()) return false;
  record->is_deferred = false;
  if (record->pattern) {
    define_instance(checker, type, use);
  } else {
    define_struct(checker, type, *record->deferred_syntax);
  }
  return true;
}

void specialize_struct(Checker& checker, Template& pattern, const ast::StructDecl& syntax) {
  std::span<TemplateValue> values;
  if (!resolve_written(checker, pattern, syntax.name, values)) return;
  const Type* type = name_struct_instance(checker, pattern, values, syntax.name.loc).type.type;
  if (!type->record->is_deferred) {
    checker.report(syntax.name.loc, kTemplateArguments, pattern.name,
                   "already has an instance with these arguments");
    return;
  }
  type->record->is_deferred = false;
  const Detour detour(checker, type->record->scope->parent = make_scope(checker, pattern.scope));
  checker.at.scope->horizon = checker.declaration_count;
  define_struct(checker, type, syntax);
}

void define_static(Checker& checker, const ast::TemplateDecl& syntax, const Record& instance) {
  Scope* scope = instance.is_complete ? bind_outside(checker, syntax, instance, instance.scope) : nullptr;
  if (!scope) return;
  const Detour detour(checker, scope);
  check_decl(checker, *syntax.inner);
}

Function* deduce_function(Checker& checker, Template& pattern, List<TemplateValue> given,
                          List<const Type*> arguments, Loc loc, const Type* result) {
  // The first declaration says whether it is static, and has the defaults.
  const ast::TemplateDecl& syntax = *pattern.first;
  const auto& inner = syntax.inner->as<ast::FunctionDecl>();
  if (given.size() > syntax.parameters.size() || arguments.size() > inner.parameters.size()) return nullptr;
  const Trial trial(checker);
  const Detour detour(checker, bind_all(checker, pattern.scope, syntax));
  const std::span<TemplateValue> values = start_arguments(checker, syntax, given);
  const Deduction deduction{checker, syntax.parameters.subspan(given.size()), values.subspan(given.size())};
  for (u32 i = 0; i < arguments.count(); ++i) {
    if (!deduction.match(*inner.parameters[i].type, inner.parameters[i].declarator.dimensions,
                         {arguments[i]}))
      return nullptr;
  }
  if (result && !deduction.match(*inner.result, {}, {result})) return nullptr;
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
