#include "sema/check.h"
#include "sema/conversions.h"
#include "sema/intrinsics.h"
#include "sema/templates.h"

namespace refract::sema {

namespace {

constexpr Error<1> kAmbiguousName{"ambiguous-name", "more than one namespace in use has a '{}'"};
constexpr Error<1> kUndeclared{"undeclared-name", "'{}' is not declared"};
constexpr Error<1> kNotAScope{"not-a-scope", "'{}' is not a namespace, a struct or an enum"};
constexpr Error<1> kNotAType{"not-a-type", "'{}' is not a type"};
constexpr Error<1> kNotATemplate{"not-a-template", "'{}' takes no template arguments"};
constexpr Error<2> kBuiltinArguments{"builtin-type-arguments", "'{}' takes {}"};
constexpr Error<1> kComponentCount{"component-count",
                                   "a vector or matrix has 1 to 4 components each way, not {}"};
constexpr Error<1> kBadModifier{"bad-type-modifier", "'unsigned' does not apply to '{}'"};
constexpr Error<1> kNeeds16Bit{"needs-16bit-types", "'{}' needs the flag -enable-16bit-types"};
constexpr Error<1> kArraySize{"array-size", "an array cannot have {} elements"};
constexpr Error<1> kBadValueType{"bad-value-type", "no value can have the type '{}' here"};

constexpr Error<2> kAbstractType{"abstract-type", "no value can have the type '{}', which {}"};

constexpr u32 kMaxDimensions = 32;

bool is_extension_namespace(Name name) { return name == "vk" || name == "dx"; }

/// As in C++, a template sees neither the members of a base that depends on its arguments, nor what is
/// declared after it. Here those are a last resort.
Lookup look_up_name(Checker& checker, Name name, Wanted wanted) {
  Lookup unseen;
  u32 horizon = 0;
  for (Scope* scope = checker.at.scope; scope; scope = scope->parent) {
    if (Symbol* symbol = find_member(scope, name, wanted)) {
      const bool is_unseen = scope->owner ? scope->has_dependent_base && !scope->symbols.contains(name)
                                          : horizon && symbol->order > horizon;
      if (!is_unseen) return {scope, symbol};
      if (!unseen.symbol) unseen = {scope, symbol};
    }
    if (!horizon) horizon = scope->horizon;
  }
  return unseen;
}

const Type* builtin_numeric(Checker& checker, NumericName numeric, const ast::PathPart& part) {
  const bool is_16bit = numeric.scalar == ScalarName::Int16 || numeric.scalar == ScalarName::Uint16 ||
                        numeric.scalar == ScalarName::Float16;
  if (is_16bit && !checker.language.has_16bit_types) checker.report(part.loc, kNeeds16Bit, part.name);
  const Scalar scalar = builtin_scalar(checker, numeric.scalar);
  const Type* type =
      numeric.columns ? checker.types.vector(scalar, numeric.columns) : checker.types.scalar(scalar);
  if (numeric.rows) type = checker.types.matrix(scalar, numeric.rows, numeric.columns);
  const string_view spelling = part.name.text();
  const bool is_promoted =
      spelling.starts_with("min") && (checker.language.has_16bit_types || !spelling.starts_with("min16"));
  return is_promoted || numeric.scalar == ScalarName::PackedBytes ? checker.types.twin(type, part.name)
                                                                  : type;
}

/// `vector<T, N>` and `matrix<T, R, C>`, which default to four floats each way.
DeclaredType builtin_vector(Checker& checker, const BuiltinObject& builtin, const ast::PathPart& part) {
  const DeclaredType unknown{checker.types.unknown()};
  const bool is_matrix = builtin.name == ObjectName::Matrix;
  DeclaredType element{checker.types.scalar(Scalar::Float)};
  if (!part.args.empty())
    element = part.args[0].type ? resolve_type(checker, *part.args[0].type)
                                : DeclaredType{checker.types.void_type()};
  Vec<TemplateValue> sizes(checker.arena);
  if (element.type->is_unknown() ||
      (!part.args.empty() && !resolve_arguments(checker, part.args.subspan(1), sizes)))
    return unknown;
  bool is_well_formed = element.type->is(TypeKind::Scalar) && sizes.size() <= (is_matrix ? 2U : 1U);
  for (const TemplateValue& size : sizes) is_well_formed &= !size.is_type;
  if (!is_well_formed) {
    checker.report(part.loc, kBuiltinArguments, part.name,
                   is_matrix ? "a scalar type and two sizes" : "a scalar type and a size");
    return unknown;
  }
  u32 counts[2] = {4, 4};
  for (u32 i = 0; i < sizes.size(); ++i) {
    if (sizes[i].value < 1 || sizes[i].value > 4) {
      checker.report(part.loc, kComponentCount, sizes[i].value);
      return unknown;
    }
    counts[i] = static_cast<u32>(sizes[i].value);
  }
  const Scalar scalar = element.type->scalar;
  element.type = is_matrix ? checker.types.matrix(scalar, counts[0], counts[1])
                           : checker.types.vector(scalar, counts[0]);
  return element;
}

/// What kind of element the object needs, if `element` is not that.
const char* unmet_requirement(ObjectName name, const Type* element) {
  if (name <= ObjectName::Buffer) {
    return element && (element->is(TypeKind::Scalar) || element->is(TypeKind::Vector))
               ? nullptr
               : "a scalar or vector type";
  }
  if (name >= ObjectName::ConstantBuffer)
    return element && element->record && element->record->is_complete ? nullptr : "a struct";
  const bool is_data = element && element->kind >= TypeKind::Scalar && !contains_object(element) &&
                       (!element->record || element->record->is_complete);
  return is_data ? nullptr : "a type that holds only data";
}

const Type* builtin_resource(Checker& checker, const BuiltinObject& builtin, const ast::PathPart& part) {
  Types& types = checker.types;
  if (!builtin.is_template) {
    const Type* element =
        builtin.name == ObjectName::ByteAddressBuffer ? types.scalar(Scalar::Uint) : nullptr;
    return types.object(builtin, element, ir::Normalization::None, false);
  }
  const ast::TypeSpec* spec = part.args.empty() ? nullptr : part.args[0].type;
  DeclaredType element;
  if (spec) {
    element = resolve_type(checker, *spec);
    complete(checker, element.type, spec->loc);
  }
  if (part.args.empty() && builtin.name <= ObjectName::Buffer) element.type = types.vector(Scalar::Float, 4);
  if (element.type && element.type->is_unknown()) return element.type;
  if (const char* requirement = unmet_requirement(builtin.name, element.type)) {
    checker.report(part.loc, kBuiltinArguments, part.name, requirement);
    return types.unknown();
  }
  return types.object(builtin, element.type, element.normalization,
                      spec && is_row_major(checker, element, *spec));
}

/// A null type if the name is no built-in type's.
DeclaredType builtin_type(Checker& checker, const ast::PathPart& part) {
  const NumericName numeric = numeric_name(part.name.text());
  if (numeric.scalar != ScalarName::None) return {builtin_numeric(checker, numeric, part)};
  const BuiltinObject* builtin = builtin_object(part.name.text());
  if (!builtin) return {};
  switch (builtin->name) {
    case ObjectName::Void: return {checker.types.void_type()};
    case ObjectName::String: return {checker.types.string()};
    case ObjectName::Vector:
    case ObjectName::Matrix: return builtin_vector(checker, *builtin, part);
    case ObjectName::Unsupported:
      return {part.name == "RayDesc" ? declare_ray(checker, part) : checker.types.unsupported(part.name)};
    default: return {builtin_resource(checker, *builtin, part)};
  }
}

DeclaredType type_named_by(Checker& checker, const Symbol& symbol, const ast::PathPart& part) {
  Template* pattern =
      symbol.kind == SymbolKind::Template && !symbol.pattern->is_variable() ? symbol.pattern : nullptr;
  if (symbol.kind == SymbolKind::Type) {
    const Type* named = symbol.declared.type;
    if (named->is(TypeKind::Template) && named->object)
      return builtin_type(checker, {named->name, part.loc, part.has_args, part.args});
    if (!part.has_args && !named->pattern) return symbol.declared;
    // Within an instance, the template's name is the instance's unless arguments follow.
    pattern = named->record ? named->record->pattern : named->pattern;
  }
  if (pattern) {
    if (const Instance* instance = instantiate(checker, *pattern, part)) return instance->type;
  } else if (symbol.kind == SymbolKind::Type) {
    checker.report(part.loc, kNotATemplate, part.name);
  } else {
    checker.report(part.loc, kNotAType, part.name);
  }
  return {checker.types.unknown()};
}

DeclaredType type_of(Checker& checker, const ast::PathPart& part) {
  Expr* operand = concretize(checker, check_unevaluated(checker, *part.args[0].value));
  const bool is_element = operand->kind == ExprKind::Index && operand->operand(0).type->is(TypeKind::Array);
  const Expr& named = is_element ? operand->operand(0) : *operand;
  return {.type = operand->type,
          .is_const = named.kind == ExprKind::Variable && named.variable->is_const,
          .is_reference = is_element};
}

const Type* make_unsigned(Checker& checker, const Type* type, Loc loc) {
  if (type->is_unknown()) return type;
  if (!type->is_numeric() || !is_integer(type->scalar)) {
    checker.report(loc, kBadModifier, type);
    return type;
  }
  // Each signed scalar is followed by its unsigned twin.
  return ir::is_signed(lowered(type->scalar))
             ? checker.types.with_scalar(type, static_cast<Scalar>(static_cast<u8>(type->scalar) + 1))
             : type;
}

}  // namespace

Scalar builtin_scalar(const Checker& checker, ScalarName name) {
  using enum Scalar;
  // In the order of `ScalarName`.
  constexpr Scalar kScalars[] = {Int,    Bool,       Int,      Uint,      Half,   Float,
                                 Double, Int16,      Uint16,   Int64,     Uint64, Float16,
                                 Float,  Min16Float, Min16Int, Min16Uint, Uint};
  const Scalar scalar = kScalars[static_cast<u32>(name)];
  if (!checker.language.has_16bit_types) return scalar;
  if (scalar == Half || scalar == Min16Float) return Float16;
  if (scalar == Min16Int) return Int16;
  return scalar == Min16Uint ? Uint16 : scalar;
}

Scope* resolve_qualifier(Checker& checker, List<ast::PathPart> qualifier, bool is_global) {
  Scope* scope = is_global ? checker.global_scope : nullptr;
  for (u32 i = 0; i < qualifier.count(); ++i) {
    const ast::PathPart& part = qualifier[i];
    const Symbol* symbol = scope ? find_member(scope, part.name, Wanted::ScopeOrType)
                                 : look_up_name(checker, part.name, Wanted::ScopeOrType).symbol;
    if (!symbol && !part.is_decltype()) {
      if (!is_extension_namespace(qualifier[0].name))
        report_undeclared(checker, {qualifier.first(i + 1), is_global}, {.scope = scope});
      return nullptr;
    }
    if (symbol && symbol->kind == SymbolKind::Namespace) {
      scope = symbol->scope;
      continue;
    }
    const Type* type = (symbol ? type_named_by(checker, *symbol, part) : type_of(checker, part)).type;
    if (!complete(checker, type, part.loc)) return nullptr;
    scope = type->record ? type->record->scope : type->enumerators;
    if (!scope && !type->is_unknown()) checker.report(part.loc, kNotAScope, type);
    if (!scope) return nullptr;
  }
  return scope;
}

Lookup look_up(Checker& checker, const ast::Path& path, Wanted wanted) {
  const Name name = path.parts.back().name;
  if (path.parts.size() == 1 && !path.is_global) {
    const Lookup lookup = look_up_name(checker, name, wanted);
    if (const Symbol* rival = lookup.symbol ? find_rival(lookup.scope, *lookup.symbol) : nullptr) {
      checker.report(path.parts[0].loc, kAmbiguousName, name)
          .note(lookup.symbol->loc, "it could be this")
          .note(rival->loc, "or this");
    }
    return lookup;
  }
  Scope* scope = resolve_qualifier(checker, path.parts.first(path.parts.size() - 1), path.is_global);
  Symbol* symbol = scope ? find_member(scope, name, wanted) : nullptr;
  return {scope, symbol, !scope || (!symbol && is_extension_namespace(path.parts[0].name))};
}

string_view spell_path(Checker& checker, const ast::Path& path) {
  Text text(checker.arena);
  for (const ast::PathPart& part : path.parts) text << (text.empty() ? "" : "::") << part.name;
  return text.view();
}

void report_undeclared(Checker& checker, const ast::Path& path, const Lookup& lookup) {
  const ast::PathPart& part = path.parts.back();
  const Type* owner = lookup.scope ? lookup.scope->owner : nullptr;
  Diagnostic& error = checker.report(
      part.loc, kUndeclared,
      owner ? format(checker.arena, "{}::{}", checker.spell(owner), part.name) : spell_path(checker, path));
  // A search of every name for every error is quadratic, and only the first few are shown.
  if (checker.diagnostics->error_count() > Diagnostics::kMaxErrors) return;
  Suggestion suggestion(part.name.text());
  if (lookup.scope) {
    suggest_members(lookup.scope, suggestion);
  } else {
    for (const Scope* scope = checker.at.scope; scope; scope = scope->parent)
      suggest_members(scope, suggestion);
    suggest_intrinsics(suggestion);
    for (const BuiltinObject& builtin : builtin_objects()) suggestion.consider(builtin.spelling);
  }
  add_suggestion(error, suggestion);
}

DeclaredType resolve_type_path(Checker& checker, const ast::Path& path) {
  const ast::PathPart& part = path.parts.back();
  if (part.is_decltype()) return type_of(checker, part);
  const Lookup lookup = look_up(checker, path, Wanted::ScopeOrType);
  if (lookup.symbol) return type_named_by(checker, *lookup.symbol, part);
  if (lookup.is_unknown) return {checker.types.unsupported(checker.name(spell_path(checker, path)))};
  const DeclaredType builtin = path.parts.size() == 1 ? builtin_type(checker, part) : DeclaredType{};
  if (!builtin.type) {
    report_undeclared(checker, path, lookup);
    return {checker.types.unknown()};
  }
  // Recognizing a spelling is slower than finding a symbol.
  if (!builtin_object(part.name.text()) && !checker.global_scope->symbols.contains(part.name)) {
    declare(checker, checker.global_scope,
            {.kind = SymbolKind::Type, .may_be_redeclared = true, .name = part.name, .declared = builtin});
  }
  return builtin;
}

DeclaredType resolve_type(Checker& checker, const ast::TypeSpec& spec) {
  using ast::Modifier;
  DeclaredType result;
  if (!spec.definition) {
    result = resolve_type_path(checker, spec.path);
  } else if (spec.definition->kind == ast::DeclKind::Enum) {
    result.type = declare_enum(checker, spec.definition->as<ast::EnumDecl>());
  } else {
    result.type = declare_struct(checker, spec.definition->as<ast::StructDecl>());
  }
  const ast::Modifiers modifiers = spec.modifiers;
  if (modifiers.has(Modifier::Unsigned)) result.type = make_unsigned(checker, result.type, spec.loc);
  result.is_const |= modifiers.has(Modifier::Const);
  result.is_volatile |= modifiers.has(Modifier::Volatile);
  if (modifiers.has(Modifier::RowMajor)) result.order = ast::MatrixOrder::RowMajor;
  if (modifiers.has(Modifier::ColumnMajor)) result.order = ast::MatrixOrder::ColumnMajor;
  if (modifiers.has(Modifier::Unorm)) result.normalization = ir::Normalization::Unorm;
  if (modifiers.has(Modifier::Snorm)) result.normalization = ir::Normalization::Snorm;
  result.type = with_dimensions(checker, result.type, spec.dimensions);
  return result;
}

const Type* resolve_complete_type(Checker& checker, const ast::TypeSpec& spec) {
  const Type* type = resolve_type(checker, spec).type;
  return complete(checker, type, spec.loc) ? type : checker.types.unknown();
}

const Type* with_dimensions(Checker& checker, const Type* element, List<const ast::Expr*> dimensions) {
  if (!dimensions.empty() && element->is(TypeKind::Void)) {
    require_value_type(checker, element, dimensions[0] ? dimensions[0]->loc : Loc());
    return checker.types.unknown();
  }
  for (u32 i = dimensions.count(); i-- > 0;) {
    i64 count = 0;
    if (const ast::Expr* size = dimensions[i]) {
      if (!evaluate_integer(checker, check_expr(checker, *size), "an array's size", count)) {
        return checker.types.unknown();
      }
      complete(checker, element, size->loc);
      u32 depth = 0;
      for (const Type* inner = element; inner->is(TypeKind::Array); inner = inner->element) ++depth;
      if (count < 1 || static_cast<u64>(count) > kMaxLeaves / max(leaf_count(element), u64{1}) ||
          depth >= kMaxDimensions) {
        checker.report(size->loc, kArraySize, count);
        return checker.types.unknown();
      }
    }
    element = checker.types.array(element, static_cast<u32>(count));
  }
  return element;
}

bool is_row_major(const Checker& checker, const DeclaredType& declared, const ast::TypeSpec& spec) {
  const ast::MatrixOrder order =
      declared.order != ast::MatrixOrder::Unspecified ? declared.order : spec.pragma_order;
  return order == ast::MatrixOrder::Unspecified ? checker.language.is_row_major_default
                                                : order == ast::MatrixOrder::RowMajor;
}

bool require_value_type(Checker& checker, const Type* type, Loc loc) {
  if (!complete(checker, type, loc)) return false;
  bool is_valid = true;
  const Type* inner = type;
  for (; inner->is(TypeKind::Array); inner = inner->element) is_valid &= inner == type || inner->count > 0;
  is_valid &= !inner->is(TypeKind::Void) && !inner->is(TypeKind::String) &&
              (!inner->record || inner->record->is_complete);
  if (!is_valid) {
    checker.report(loc, kBadValueType, type);
  } else if (const Record* record = inner->record;
             record && (record->is_interface || record->missing_method)) {
    checker.report(loc, kAbstractType, inner,
                   record->is_interface
                       ? "is an interface"
                       : format(checker.arena, "lacks its interface's method '{}'", record->missing_method));
    return false;
  }
  return is_valid;
}

}  // namespace refract::sema
