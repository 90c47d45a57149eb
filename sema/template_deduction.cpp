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
  if (known.type == found.type) return true;
  if (deduction.is_exact || !known.type->is_numeric() || !found.type->is_numeric()) return false;
  if (is_literal(known.type->scalar) &&
      !(is_literal(found.type->scalar) && found.type->scalar < known.type->scalar)) {
    known = found;
    return true;
  }
  return is_literal(found.type->scalar);
}

/// The arguments that `type` has, if it is an instance of what `part` names.
bool arguments_of(const Deduction& deduction, const ast::Path& path, const Type* type,
                  Vec<TemplateValue>& arguments) {
  Types& types = deduction.checker.types;
  const auto number = [&](u32 value) { return TemplateValue{types.scalar(Scalar::Int), false, value}; };
  if (const Symbol* symbol = look_up(deduction.checker, path, Wanted::ScopeOrType).symbol) {
    const Record* own = symbol->kind == SymbolKind::Type ? symbol->declared.type->record : nullptr;
    const Template* pattern = own ? own->pattern : nullptr;
    if (symbol->kind == SymbolKind::Template) pattern = symbol->pattern;
    while (type->record && type->record->pattern != pattern && type->record->base() && !deduction.is_exact)
      type = type->record->base()->type;
    if (!pattern || !type->record || type->record->pattern != pattern) return false;
    arguments.append(type->record->arguments);
    return true;
  }
  const BuiltinObject* builtin = builtin_object(path.parts.back().name.text());
  if (!builtin) return false;
  if (builtin->name == ObjectName::Vector && type->is(TypeKind::Vector))
    arguments.append({{types.scalar(type->scalar)}, number(type->columns)});
  if (builtin->name == ObjectName::Matrix && type->is(TypeKind::Matrix))
    arguments.append({{types.scalar(type->scalar)}, number(type->rows), number(type->columns)});
  if (builtin == type->object && type->element) arguments.push({type->element});
  return !arguments.empty();
}

}  // namespace

bool Deduction::match(const ast::TypeSpec& pattern, List<const ast::Expr*> dimensions,
                      const Type* type) const {
  for (const List<const ast::Expr*> sizes : {dimensions, pattern.dimensions}) {
    for (const ast::Expr* size : sizes) {
      if (!type->is(TypeKind::Array)) return false;
      if (size && !match({.value = size}, {checker.types.scalar(Scalar::Int), false, type->count}))
        return false;
      type = type->element;
    }
  }
  if (pattern.definition) return true;
  if (TemplateValue* known = parameter_named(*this, pattern.path)) return bind(*this, *known, {type});
  // Whatever is not deduced here is compared once the arguments are known.
  const ast::PathPart& part = pattern.path.parts.back();
  for (const ast::PathPart& qualifier : pattern.path.parts.first(pattern.path.parts.size() - 1)) {
    if (qualifier.has_args) return true;
  }
  Vec<TemplateValue> arguments(checker.arena);
  if (!part.has_args || !arguments_of(*this, pattern.path, type, arguments)) return true;
  for (u32 i = 0; i < min(arguments.size(), part.args.count()); ++i) {
    if (!match(part.args[i], arguments[i])) return false;
  }
  return true;
}

bool Deduction::match(const ast::TemplateArg& pattern, const TemplateValue& value) const {
  if (pattern.type) return value.is_type && match(*pattern.type, {}, value.type);
  TemplateValue* known = pattern.value->kind == ast::ExprKind::Path
                             ? parameter_named(*this, pattern.value->as<ast::PathExpr>().path)
                             : nullptr;
  return !known || bind(*this, *known, value);
}

}  // namespace refract::sema
