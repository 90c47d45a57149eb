#include "sema/conversions.h"
#include "sema/names.h"
#include "sema/templates.h"

namespace refract::sema {

namespace {

/// Which of the template's parameters a path names, or null.
TemplateValue* parameter_named(const Deduction& deduction, const ast::Path& path) {
  if (path.parts.size() != 1 || path.is_global) return nullptr;
  for (u32 i = 0; i < deduction.parameters.count(); ++i) {
    if (deduction.parameters[i].name == path.parts[0].name) return &deduction.values[i];
  }
  return nullptr;
}

/// A literal says less about a type than any other argument does.
bool bind(const Deduction& deduction, TemplateValue& known, const TemplateValue& found) {
  if (!known.type) known = found;
  if (!found.is_type || !known.is_type) return known.is_type == found.is_type && known.value == found.value;
  if (known.type == found.type) return known == found;
  if (deduction.is_exact || !known.type->is_numeric() || !found.type->is_numeric()) return false;
  if (is_literal(known.type->scalar) &&
      !(is_literal(found.type->scalar) && found.type->scalar < known.type->scalar)) {
    known = found;
    return true;
  }
  return is_literal(found.type->scalar);
}

void append_arguments(Types& types, const Type* type, Vec<TemplateValue>& arguments) {
  const auto number = [&](u32 value) { return TemplateValue{types.scalar(Scalar::Int), false, value}; };
  if (type->record) arguments.append(type->record->arguments);
  if (type->is(TypeKind::Object)) arguments.push({type->element});
  if (type->is(TypeKind::Vector)) arguments.append({{types.scalar(type->scalar)}, number(type->columns)});
  if (type->is(TypeKind::Matrix))
    arguments.append({{types.scalar(type->scalar)}, number(type->rows), number(type->columns)});
}

/// The template that `path` names, or null.
const Type* template_named(Checker& checker, const ast::Path& path) {
  const Name name = path.parts.back().name;
  const Symbol* symbol = look_up(checker, path, Wanted::ScopeOrType).symbol;
  if (!symbol) return checker.types.template_name(name, nullptr, builtin_object(name.text()));
  if (symbol->kind == SymbolKind::Template)
    return checker.types.template_name(symbol->pattern->name, symbol->pattern, nullptr);
  return symbol->kind == SymbolKind::Type ? template_of(checker, symbol->declared.type) : nullptr;
}

/// The arguments that make `type` of the template `name`. Those of an alias may remain unknown.
void arguments_of(const Deduction& deduction, const Type* name, const Type* type,
                  Vec<TemplateValue>& arguments) {
  Checker& checker = deduction.checker;
  if (const Template* alias = name->pattern; alias && alias->syntax->inner->kind == ast::DeclKind::Using) {
    const Instantiation instantiation(checker, alias->scope, alias->name, alias->loc, true);
    const Deduction inner{checker, alias->syntax->parameters,
                          checker.arena.array<TemplateValue>(alias->syntax->parameters.size()),
                          deduction.is_exact};
    if (!instantiation.is_too_deep() &&
        inner.match(*alias->syntax->inner->as<ast::UsingDecl>().type, {}, {type}))
      arguments.append(inner.values);
    return;
  }
  while (template_of(checker, type) != name && type->record && type->record->base() && !deduction.is_exact)
    type = type->record->base()->type;
  if (template_of(checker, type) == name) append_arguments(checker.types, type, arguments);
}

}  // namespace

const Type* template_of(Checker& checker, const Type* type) {
  if (type->is(TypeKind::Template)) return type;
  if (Template* pattern = type->record ? type->record->pattern : nullptr)
    return checker.types.template_name(pattern->name, pattern, nullptr);
  const BuiltinObject* builtin = type->object;
  if (type->is(TypeKind::Vector)) builtin = builtin_object("vector");
  if (type->is(TypeKind::Matrix)) builtin = builtin_object("matrix");
  return builtin && builtin->is_template
             ? checker.types.template_name(checker.name(builtin->spelling), nullptr, builtin)
             : nullptr;
}

bool Deduction::match(const ast::TypeSpec& pattern, List<const ast::Expr*> dimensions,
                      TemplateValue value) const {
  for (const List<const ast::Expr*> sizes : {dimensions, pattern.dimensions}) {
    for (const ast::Expr* size : sizes) {
      if (!value.type->is(TypeKind::Array)) return false;
      if (size && !match({.value = size}, {checker.types.scalar(Scalar::Int), false, value.type->count}))
        return false;
      value.type = value.type->element;
    }
  }
  if (pattern.definition) return true;
  value.is_const &= !pattern.modifiers.has(ast::Modifier::Const);
  value.is_volatile &= !pattern.modifiers.has(ast::Modifier::Volatile);
  const ast::PathPart& part = pattern.path.parts.back();
  TemplateValue* known = parameter_named(*this, pattern.path);
  if (known && !part.has_args) return bind(*this, *known, value);

  // Whatever is not deduced here is compared once the arguments are known.
  for (const ast::PathPart& qualifier : pattern.path.parts.first(pattern.path.parts.size() - 1)) {
    if (qualifier.has_args || parameter_named(*this, {List<ast::PathPart>(&qualifier, 1)})) return true;
  }
  if (!part.has_args) return true;
  const Type* name = known ? template_of(checker, value.type) : template_named(checker, pattern.path);
  if (known && (!name || !bind(*this, *known, {name}))) return false;
  Vec<TemplateValue> arguments(checker.arena);
  if (name) arguments_of(*this, name, value.type, arguments);
  for (u32 i = 0; i < min(arguments.size(), part.args.count()); ++i) {
    if (arguments[i].type && !match(part.args[i], arguments[i])) return false;
  }
  return true;
}

bool Deduction::match(const ast::TemplateArg& pattern, const TemplateValue& value) const {
  if (pattern.type) return value.is_type && match(*pattern.type, {}, value);
  TemplateValue* known = pattern.value->kind == ast::ExprKind::Path
                             ? parameter_named(*this, pattern.value->as<ast::PathExpr>().path)
                             : nullptr;
  return !known || bind(*this, *known, value);
}

}  // namespace refract::sema
