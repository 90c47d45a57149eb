#include "sema/check.h"
#include "sema/conversions.h"
#include "sema/templates.h"

namespace refract::sema {

namespace {

using ast::Modifier;

constexpr Error<2> kBadStorage{"bad-storage", "'{}' cannot be {}"};
constexpr Error<1> kNeedsLength{"needs-length", "the array '{}' needs a length or an initializer"};
constexpr Error<1> kCannotDeduce{"cannot-deduce",
                                 "'{}' is 'auto', so it needs an initializer and no dimensions"};
constexpr Error<1> kNoSuchStatic{"no-such-static", "'{}' is not a static member that awaits its value"};
constexpr Error<1> kBadOverride{"bad-specialization-constant",
                                "the specialization constant '{}' must be a scalar with a constant default"};
constexpr Error<1> kNotANamespace{"not-a-namespace", "'{}' is not a namespace"};
constexpr Error<1> kTooManyUsings{"too-many-usings", "one scope uses at most {} namespaces"};

/// Looking a name up visits each.
constexpr u32 kMaxUsedNamespaces = 1024;
constexpr Error<1> kAssertionFailed{"static-assert", "static assertion failed: {}"};
constexpr Warning<1> kIgnoredInitializer{
    "ignored-initializer", "the host sets '{}', so its initializer is ignored; 'static' would keep it"};

Storage storage_of(Checker& checker, const Declared& declared) {
  const ast::Modifiers modifiers = declared.modifiers;
  const bool is_local = checker.at.function != nullptr;
  if (modifiers.has(Modifier::GroupShared)) {
    if (is_local && !modifiers.has(Modifier::Static))
      checker.report(declared.loc, kBadStorage, declared.name, "'groupshared' inside a function");
    return Storage::GroupShared;
  }
  if (is_local) return modifiers.has(Modifier::Static) ? Storage::Static : Storage::Local;
  if (declared.attributes->constant_id != kUnset) return Storage::Override;
  if (!declared.attributes->spellings.empty() && !contains_object(declared.type)) return Storage::Static;
  return modifiers.has(Modifier::Static) ? Storage::Static : Storage::Uniform;
}

UniformBlock* add_block(Checker& checker, const Declared& declared) {
  auto* block = checker.arena.make<UniformBlock>(declared, Vec<Variable*>(checker.arena));
  checker.program.bindings.push({.block = block});
  return block;
}

void place_uniform(Checker& checker, Variable& variable) {
  if (contains_unknown(variable.type)) return;
  const bool is_push_constant = variable.attributes->is_push_constant;
  if (contains_object(variable.type) || is_push_constant)
    checker.program.bindings.push({.variable = &variable});
  if (is_push_constant || !holds_data(variable.type)) return;
  if (!checker.at.block && !checker.loose_globals) {
    checker.loose_globals = add_block(checker, {.name = checker.name("$Globals"), .loc = variable.loc});
    checker.loose_globals->is_loose = true;
  }
  variable.block = checker.at.block ? checker.at.block : checker.loose_globals;
  variable.block->members.push(&variable);
}

void initialize(Checker& checker, Variable& variable, const ast::Expr& syntax) {
  if (variable.storage == Storage::Uniform && contains_object(variable.type)) return;
  Vec<Variable*> statics_read(checker.arena);
  Vec<Variable*>* const enclosing = checker.at.statics_read;
  if (variable.storage != Storage::Local || variable.is_const) checker.at.statics_read = &statics_read;
  Expr* value = check_initializer(checker, syntax, variable.type);
  checker.at.statics_read = enclosing;
  if (variable.storage == Storage::Uniform || variable.storage == Storage::GroupShared) {
    if (variable.storage == Storage::Uniform)
      checker.report(variable.loc, kIgnoredInitializer, variable.name);
    return;
  }
  // Statics are initialized by id, and this one may have instantiated others that it reads.
  if (variable.storage == Storage::Static) variable.id = checker.program.variable_count++;
  variable.initializer = value;
  variable.statics_read = statics_read.list();
  variable.is_constant = variable.is_const && value->is_constant && variable.storage != Storage::Override &&
                         variable.storage != Storage::Parameter;
  // What is computed from it would only repeat the error.
  if (variable.is_const && value->kind == ExprKind::Invalid && variable.storage == Storage::Static)
    variable.type = checker.types.unknown();
}

void check_completed(Checker& checker, const Variable& variable) {
  const Type* type = variable.type;
  if (type->is(TypeKind::Array) && type->count == 0 &&
      !(variable.storage == Storage::Uniform && contains_object(type)) && !contains_unknown(type)) {
    checker.report(variable.loc, kNeedsLength, variable.name);
  }
  if (variable.storage == Storage::GroupShared && contains_object(type))
    checker.report(variable.loc, kBadStorage, variable.name, "'groupshared', as it holds a resource");
  if (variable.storage == Storage::Override &&
      (!type->is(TypeKind::Scalar) || !variable.initializer || !variable.initializer->is_constant)) {
    checker.report(variable.loc, kBadOverride, variable.name);
  }
}

/// `int S::count = 1;`
void define_static_member(Checker& checker, const ast::Declarator& declarator) {
  Scope* scope = resolve_qualifier(checker, declarator.qualifier.parts, declarator.qualifier.is_global);
  if (!scope) return;
  const Symbol* symbol = scope->symbols.get(declarator.name);
  if (!symbol || symbol->kind != SymbolKind::Variable ||
      (symbol->variable->initializer && declarator.initializer)) {
    checker.report(declarator.loc, kNoSuchStatic, declarator.name);
    return;
  }
  const Detour detour(checker, scope);
  if (!declarator.initializer) return;
  symbol->variable->deferred_initializer = nullptr;
  initialize(checker, *symbol->variable, *declarator.initializer);
}

void declare_variable(Checker& checker, const Declared& declared, bool is_const, const ast::Expr* initializer,
                      Vec<Variable*>* locals) {
  // Strings only annotate effects and root signatures.
  const bool is_string = innermost(declared.type)->is(TypeKind::String);
  Variable* variable = make_variable(checker, declared, storage_of(checker, declared));
  const bool is_own_struct = innermost(declared.type) == checker.at.scope->owner;
  if (!is_string && !is_own_struct && !require_value_type(checker, declared.type, declared.loc))
    variable->type = checker.types.unknown();
  variable->is_const = is_const;
  variable->is_local_static = checker.at.function && variable->storage == Storage::Static;
  declare(checker, checker.at.scope, {.name = declared.name, .loc = declared.loc, .variable = variable});
  if (is_string) return;
  check_modifiers(checker, declared, checker.at.function ? Role::Local : Role::Global);
  const bool is_member = checker.at.scope->owner != nullptr;
  if (is_member && !is_open(declared.type) && is_within_instance(checker.at.scope)) {
    variable->deferred_initializer = initializer;
  } else if (initializer) {
    initialize(checker, *variable, *initializer);
  }
  // A static member may take its length from its definition.
  if (!is_member) check_completed(checker, *variable);
  if (variable->storage == Storage::Uniform) place_uniform(checker, *variable);
  if (variable->storage == Storage::Static && !variable->is_local_static)
    checker.program.statics.push(variable);
  if (locals) locals->push(variable);
}

bool is_auto(Checker& checker, const ast::TypeSpec& spec) {
  return spec.path.parts.size() == 1 && spec.path.parts[0].name == "auto" &&
         !look_up(checker, spec.path).symbol;
}

const Type* deduce_type(Checker& checker, const ast::Declarator& declarator) {
  if (declarator.initializer && declarator.dimensions.empty())
    return concretize(checker, check_unevaluated(checker, *declarator.initializer))->type;
  checker.report(declarator.loc, kCannotDeduce, declarator.name);
  return checker.types.unknown();
}

void check_variables(Checker& checker, const ast::VariablesDecl& syntax, Vec<Variable*>* locals) {
  const bool is_deduced = is_auto(checker, *syntax.type);
  const DeclaredType base =
      is_deduced ? DeclaredType{checker.types.unknown(), syntax.type->modifiers.has(Modifier::Const)}
                 : resolve_type(checker, *syntax.type);
  const Attributes* attributes = check_attributes(checker, syntax.attributes);
  for (const ast::Declarator& declarator : syntax.declarators) {
    if (declarator.bit_width)
      checker.report(declarator.loc, kBadStorage, declarator.name, "a bit-field, as it is not a field");
    if (!declarator.qualifier.parts.empty()) {
      define_static_member(checker, declarator);
      continue;
    }
    Declared declared = describe(checker, base, *syntax.type, declarator, attributes);
    if (is_deduced) declared.type = deduce_type(checker, declarator);
    if (!syntax.type->modifiers.has(Modifier::Typedef)) {
      declare_variable(checker, declared, base.is_const, declarator.initializer, locals);
      continue;
    }
    check_modifiers(checker, declared, Role::Typedef);
    if (declarator.initializer)
      checker.report(declarator.loc, kBadStorage, declarator.name, "initialized, as it is a type");
    DeclaredType alias = base;
    alias.type = declared.type;
    // `typedef struct {...} S;` is the C way to name a struct.
    if (syntax.type->definition && alias.type == base.type && !base.type->name)
      const_cast<Type*>(base.type)->name = declarator.name;
    declare(checker, checker.at.scope,
            {.kind = SymbolKind::Type, .name = declarator.name, .loc = declarator.loc, .declared = alias});
  }
}

void check_buffer(Checker& checker, const ast::BufferDecl& syntax) {
  UniformBlock* const enclosing = checker.at.block;
  checker.at.block = add_block(checker, {.name = syntax.name,
                                         .loc = syntax.loc,
                                         .annotations = &syntax.annotations,
                                         .attributes = check_attributes(checker, syntax.attributes)});
  checker.at.block->is_texture_buffer = syntax.is_texture_buffer;
  check_decls(checker, syntax.members);
  checker.at.block = enclosing;
}

void check_namespace(Checker& checker, const ast::NamespaceDecl& syntax) {
  Scope* const outer = checker.at.scope;
  const Symbol* symbol = syntax.name ? outer->symbols.get(syntax.name) : nullptr;
  if (syntax.name && (!symbol || symbol->kind != SymbolKind::Namespace)) {
    symbol = declare(checker, outer,
                     {.kind = SymbolKind::Namespace,
                      .name = syntax.name,
                      .loc = syntax.loc,
                      .scope = make_scope(checker, outer)});
  }
  if (symbol) checker.at.scope = symbol->scope;
  checker.at.scope->is_namespace = true;
  check_decls(checker, syntax.members);
  checker.at.scope = outer;
}

void check_using(Checker& checker, const ast::UsingDecl& syntax) {
  Scope* const scope = checker.at.scope;
  if (syntax.type) {
    declare(checker, scope,
            {.kind = SymbolKind::Type,
             .name = syntax.alias,
             .loc = syntax.loc,
             .declared = resolve_type(checker, *syntax.type)});
    return;
  }
  const ast::PathPart& part = syntax.path.parts.back();
  const Lookup lookup =
      look_up(checker, syntax.path, syntax.is_namespace ? Wanted::ScopeOrType : Wanted::Anything);
  if (!lookup.symbol) {
    if (!lookup.is_unknown && part.name != "vk" && part.name != "dx")
      report_undeclared(checker, syntax.path, lookup);
  } else if (syntax.is_namespace && lookup.symbol->kind != SymbolKind::Namespace) {
    checker.report(part.loc, kNotANamespace, part.name);
  } else if (syntax.is_namespace) {
    if (contains(scope->used, lookup.symbol->scope)) return;
    scope->used.push(lookup.symbol->scope);
    if (scope->used.size() == kMaxUsedNamespaces + 1) {
      checker.report(part.loc, kTooManyUsings, kMaxUsedNamespaces);
      checker.program.context.abandon();
    }
  } else if (lookup.symbol->kind == SymbolKind::Functions) {
    for (const Overload* overload = lookup.symbol->overloads; overload; overload = overload->next)
      declare_overload(checker, scope, part.name, part.loc, *overload);
  } else {
    declare(checker, scope, *lookup.symbol);
  }
}

void check_assertion(Checker& checker, const ast::StaticAssertDecl& syntax) {
  i64 holds = 0;
  Expr* condition = to_condition(checker, check_expr(checker, *syntax.condition));
  if (evaluate_integer(checker, condition, "an assertion", holds) && !holds)
    checker.report(syntax.loc, kAssertionFailed, syntax.message);
}

}  // namespace

void check_deferred_initializer(Checker& checker, Variable& variable, Loc use) {
  const ast::Expr* syntax = variable.deferred_initializer;
  if (!syntax) return;
  variable.deferred_initializer = nullptr;
  const Instantiation instantiation(checker, variable.scope, variable.name, use);
  if (instantiation.is_too_deep()) {
    variable.type = checker.types.unknown();
    variable.initializer = checker.invalid(use);
  } else {
    initialize(checker, variable, *syntax);
  }
}

Declared describe(Checker& checker, const DeclaredType& base, const ast::TypeSpec& spec,
                  const ast::Declarator& declarator, const Attributes* attributes) {
  return {.name = declarator.name,
          .loc = declarator.loc ? declarator.loc : spec.loc,
          .type = with_dimensions(checker, base.type, declarator.dimensions),
          .modifiers = spec.modifiers,
          .is_row_major = is_row_major(checker, base, spec),
          .annotations = &declarator.annotations,
          .attributes = attributes};
}

Variable* make_variable(Checker& checker, const Declared& declared, Storage storage) {
  auto* variable = checker.arena.make<Variable>(declared);
  variable->storage = storage;
  variable->id = checker.program.variable_count++;
  variable->function = checker.at.function;
  variable->scope = checker.at.scope;
  variable->case_number = checker.at.scope->case_number;
  return variable;
}

void check_decls(Checker& checker, List<const ast::Decl*> members) {
  for (const ast::Decl* member : members) {
    ++checker.declaration_count;
    checker.program.context.latest_loc = member->loc;
    check_decl(checker, *member);
    check_pending_methods(checker);
  }
}

void check_decl(Checker& checker, const ast::Decl& syntax, Vec<Variable*>* locals) {
  using Kind = ast::DeclKind;
  switch (syntax.kind) {
    case Kind::Variables: check_variables(checker, syntax.as<ast::VariablesDecl>(), locals); break;
    case Kind::Function: declare_function(checker, syntax.as<ast::FunctionDecl>()); break;
    case Kind::Struct: declare_struct(checker, syntax.as<ast::StructDecl>()); break;
    case Kind::Enum: declare_enum(checker, syntax.as<ast::EnumDecl>()); break;
    case Kind::Buffer: check_buffer(checker, syntax.as<ast::BufferDecl>()); break;
    case Kind::Namespace: check_namespace(checker, syntax.as<ast::NamespaceDecl>()); break;
    case Kind::Using: check_using(checker, syntax.as<ast::UsingDecl>()); break;
    case Kind::Template: declare_template(checker, syntax.as<ast::TemplateDecl>()); break;
    case Kind::StaticAssert: check_assertion(checker, syntax.as<ast::StaticAssertDecl>()); break;
  }
}

}  // namespace refract::sema
