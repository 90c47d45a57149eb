#include "sema/check.h"
#include "sema/templates.h"

// Sorts what follows `template <...>` into new templates, specializations and members of either.
namespace refract::sema {

namespace {

constexpr Error<1> kNoTemplate{"no-such-template", "no template '{}' matches this declaration"};
constexpr Error<1> kRepeatedParameter{"repeated-template-parameter",
                                      "this template already has a parameter '{}'"};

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

void declare_specialization(Checker& checker, const ast::TemplateDecl& syntax, const ast::StructDecl& inner) {
  Vec<ast::PathPart> parts(checker.arena, inner.qualifier.parts);
  parts.push(inner.name);
  Template* pattern = find_template(checker, {parts.list(), inner.qualifier.is_global});
  if (pattern && !struct_of(*pattern->syntax)) checker.report(inner.name.loc, kNoTemplate, pattern->name);
  if (!pattern || !struct_of(*pattern->syntax) || !inner.has_body) return;
  if (syntax.parameters.empty()) {
    specialize_struct(checker, *pattern, inner);
  } else {
    pattern->specializations.push(&syntax);
  }
}

void declare_named_template(Checker& checker, const ast::TemplateDecl& syntax, Name name, Loc loc) {
  const Symbol* known = checker.at.scope->symbols.get(name);
  const ast::StructDecl* earlier =
      known && known->kind == SymbolKind::Template ? struct_of(*known->pattern->syntax) : nullptr;
  const ast::StructDecl* inner = struct_of(syntax);
  if (earlier && inner && !(earlier->has_body && inner->has_body) &&
      known->pattern->syntax->parameters.size() == syntax.parameters.size()) {
    if (inner->has_body) known->pattern->syntax = &syntax;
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
  if (a.parameters.size() != b.parameters.size() || first.parameters.size() != second.parameters.size())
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
  Function* best = nullptr;
  for (const Overload* overload : overloads) {
    Function* instance = overload->pattern ? deduce_function(checker, *overload->pattern, given.list(),
                                                             types.list(), name.loc, definition->type)
                                           : overload->function;
    if (!instance || !instance->is_instance || !have_same_parameters(*instance, *definition)) continue;
    if (!best || weight_of(instance->arguments) < weight_of(best->arguments)) best = instance;
  }
  if (!best) {
    checker.report(name.loc, kNoTemplate, name.name);
  } else if (syntax.body) {
    adopt_definition(checker, *best, *definition);
    best->is_specialized = true;
  }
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
    // Two definitions differ in what they require, unless the second is for one instance of a struct
    // template.
    if (inner.body && overload->pattern->syntax->inner->as<ast::FunctionDecl>().body && parts.size() == 1)
      continue;
    if (inner.body) overload->pattern->syntax = &syntax;
    return;
  }
  if (parts.size() > 1) checker.report(name.loc, kNoTemplate, name.name);
  declare_overload(checker, scope, name.name, name.loc,
                   {.pattern = make_template(checker, syntax, name.name, name.loc)});
}

}  // namespace

List<ast::PathPart> template_qualifier(const ast::TemplateDecl& syntax) {
  const ast::Decl* inner = syntax.inner->kind == ast::DeclKind::Template
                               ? syntax.inner->as<ast::TemplateDecl>().inner
                               : syntax.inner;
  if (syntax.parameters.empty()) return {};
  List<ast::PathPart> parts;
  if (syntax.inner->kind == ast::DeclKind::Variables && !inner->as<ast::VariablesDecl>().declarators.empty())
    parts = inner->as<ast::VariablesDecl>().declarators[0].qualifier.parts;
  if (syntax.inner->kind == ast::DeclKind::Struct) parts = inner->as<ast::StructDecl>().qualifier.parts;
  if (inner->kind == ast::DeclKind::Function) {
    parts = inner->as<ast::FunctionDecl>().name.parts;
    parts = parts.first(parts.size() - 1);
  }
  while (!parts.empty() && !parts.back().has_args) parts = parts.first(parts.size() - 1);
  return parts;
}

void declare_template(Checker& checker, const ast::TemplateDecl& syntax) {
  checker.horizons[&syntax] = current_horizon(checker);
  Set<Name> names(checker.arena);
  for (const ast::TemplateParameter& parameter : syntax.parameters) {
    if (parameter.name && !names.add(parameter.name))
      checker.report(parameter.loc, kRepeatedParameter, parameter.name);
  }
  const ast::Decl& inner = *syntax.inner;
  if (const List<ast::PathPart> qualifier = template_qualifier(syntax); !qualifier.empty()) {
    Template* pattern = find_template(checker, {qualifier});
    if (!pattern) return;
    const bool is_static = inner.kind == ast::DeclKind::Variables || inner.kind == ast::DeclKind::Struct;
    (is_static ? pattern->outside_statics : pattern->outside_members).push(&syntax);
    // A definition may name further instances, which it reaches when they are completed.
    for (u32 i = is_static && struct_of(*pattern->syntax) ? pattern->instances.size() : 0; i-- > 0;)
      define_static(checker, syntax, *pattern->instances[i]->type.type->record);
  } else if (const ast::StructDecl* record = struct_of(syntax)) {
    if (record->name.has_args) {
      declare_specialization(checker, syntax, *record);
    } else {
      declare_named_template(checker, syntax, record->name.name, record->name.loc);
    }
  } else if (inner.kind == ast::DeclKind::Function) {
    declare_function_template(checker, syntax, inner.as<ast::FunctionDecl>());
  } else if (inner.kind == ast::DeclKind::Using) {
    declare_named_template(checker, syntax, inner.as<ast::UsingDecl>().alias, inner.loc);
  } else if (inner.kind == ast::DeclKind::Template) {
    const auto& member = inner.as<ast::TemplateDecl>();
    if (member.inner->kind == ast::DeclKind::Function) {
      declare_function_template(checker, member, member.inner->as<ast::FunctionDecl>());
    } else {
      declare_template(checker, member);
    }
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

}  // namespace refract::sema
