#include "sema/check.h"
#include "sema/conversions.h"

namespace refract::sema {

namespace {

using ast::Modifier;

constexpr Error<1> kBadBase{
    "bad-base", "'{}' cannot be a base: a struct derives from at most one other, which is already defined"};
constexpr Error<2> kBadField{"bad-field", "the field '{}' {}"};
constexpr Error<1> kBadBitField{"bad-bit-field", "a bit-field is an integer or an enum of 1 to {} bits"};
constexpr Error<1> kBadEnumBase{"bad-enum-base", "an enum's values are integers, not '{}'"};
constexpr Error<1> kStructTooLarge{"struct-too-large", "'{}' is too large or too deeply nested"};

/// Structs can double with each level, and layouts and reflection visit every member.
constexpr u32 kMaxMembers = 65'536;

/// Whether `spec` mentions one of the template parameters in `parameters`.
bool is_dependent(const ast::TypeSpec& spec, const Scope* parameters) {
  for (const ast::PathPart& part : spec.path.parts) {
    if (parameters->symbols.contains(part.name)) return true;
    for (const ast::TemplateArg& argument : part.args) {
      if (argument.type ? is_dependent(*argument.type, parameters)
                        : argument.value->kind > ast::ExprKind::String)
        return true;
    }
  }
  return false;
}

/// A method of one of its interfaces that the struct does not have, if there is one.
Name find_missing_method(const Record& record) {
  for (const Type* interface : record.interfaces) {
    for (const Symbol* wanted = interface->record->scope->latest; wanted; wanted = wanted->earlier) {
      if (wanted->kind == SymbolKind::Functions && !find_member(record.scope, wanted->name))
        return wanted->name;
    }
  }
  return {};
}

class StructBuilder {
 public:
  StructBuilder(Checker& checker, const Type* type)
      : checker_(checker), type_(type), record_(*type->record) {}

  void add_base(const ast::TypeSpec& spec) {
    const Type* base = resolve_complete_type(checker_, spec);
    if (base->is_unknown()) return;
    if (base->record) {
      Vec<const Type*> interfaces(checker_.arena, record_.interfaces);
      for (const Type* inherited : base->record->interfaces) {
        if (!contains(interfaces, inherited)) interfaces.push(inherited);
      }
      if (base->record->is_interface) interfaces.push(base);
      record_.interfaces = interfaces.list();
      if (base->record->is_interface) {
        if (record_.is_interface) record_.scope->used.push(base->record->scope);
        return;
      }
    }
    if (!base->record || !base->record->is_complete || record_.base()) {
      checker_.report(spec.loc, kBadBase, base);
      return;
    }
    add({.name = checker_.name("base"), .loc = spec.loc, .type = base}, 0)->is_base = true;
    record_.scope->has_dependent_base = record_.pattern && is_dependent(spec, record_.scope->parent);
    record_.scope->used.push(base->record->scope);
  }

  void add_member(const ast::Decl& member) {
    const auto* fields = member.kind == ast::DeclKind::Variables ? &member.as<ast::VariablesDecl>() : nullptr;
    if (!fields || fields->type->modifiers.has(Modifier::Static) ||
        fields->type->modifiers.has(Modifier::Typedef)) {
      check_decl(checker_, member);
      return;
    }
    const DeclaredType base = resolve_type(checker_, *fields->type);
    const Attributes* attributes = check_attributes(checker_, member.attributes);
    if (fields->declarators.empty() && fields->type->definition && base.type->record && !base.type->name)
      add_anonymous(base.type, member.loc);
    for (const ast::Declarator& declarator : fields->declarators)
      add_field(describe(checker_, base, *fields->type, declarator, attributes), declarator);
  }

  void add_field(Declared declared, const ast::Declarator& declarator) {
    check_modifiers(checker_, declared, Role::Field);
    if (record_.is_interface)
      checker_.report(declared.loc, kBadField, declared.name, "cannot be in an interface");
    if (declarator.initializer)
      checker_.report(declared.loc, kBadField, declared.name, "cannot have an initializer");
    if (declared.type->is(TypeKind::Array) && declared.type->count == 0 && !contains_object(declared.type))
      checker_.report(declared.loc, kBadField, declared.name, "needs a length");
    if (!require_value_type(checker_, declared.type, declared.loc)) declared.type = checker_.types.unknown();
    const u32 width = declarator.bit_width ? bit_width(declared, *declarator.bit_width) : 0;
    if (declarator.bit_width && !declared.name) {
      // An unnamed bit-field is padding, which initializer lists count, and one of no width ends the word.
      declared.name = checker_.name("padding");
      if (width > 0) add(declared, width);
      if (width == 0) word_size_ = 0;
      return;
    }
    const Field* field = add(declared, width);
    declare(checker_, record_.scope,
            {.kind = SymbolKind::Field,
             .name = field->name,
             .loc = field->loc,
             .declared = {type_},
             .field = field});
  }

 private:
  void add_anonymous(const Type* type, Loc loc) {
    if (!require_value_type(checker_, type, loc)) return;
    add({.name = checker_.name("members"), .loc = loc, .type = type}, 0)->is_anonymous = true;
    for (const Symbol* member = type->record->scope->latest; member; member = member->earlier)
      declare(checker_, record_.scope, *member);
  }

  static u32 bits_in(const Type* type) { return 8 * ir::size_of(lowered(type->scalar)); }

  u32 bit_width(const Declared& declared, const ast::Expr& syntax) {
    const Type* type = declared.type;
    i64 width = 0;
    if (!evaluate_integer(checker_, check_expr(checker_, syntax), "a bit-field's width", width)) return 0;
    const bool is_integral =
        type->is(TypeKind::Enum) || (type->is(TypeKind::Scalar) && !is_float(type->scalar));
    if (is_integral && width >= (declared.name ? 1 : 0) && width <= bits_in(type))
      return static_cast<u32>(width);
    checker_.report(syntax.loc, kBadBitField, bits_in(type));
    return 0;
  }

  /// Bit-fields share a word while their types are of one size and there is room.
  bool take_bits(const Type* type, u32 width) {
    if (word_size_ != bits_in(type) || bits_used_ + width > word_size_) return false;
    bits_used_ += width;
    return true;
  }

  Field* add(const Declared& declared, u32 width) {
    auto* field = checker_.arena.make<Field>(declared);
    if (width == 0 || !take_bits(field->type, width)) {
      word_size_ = width ? bits_in(field->type) : 0;
      bits_used_ = width;
      ++member_count_;
    }
    field->index = member_count_ - 1;
    field->bit_width = static_cast<u8>(width);
    field->bit_offset = static_cast<u8>(bits_used_ - width);
    record_.has_object |= contains_object(field->type);
    record_.has_unknown |= contains_unknown(field->type);
    record_.leaves += leaf_count(field->type);
    ++record_.members;
    if (const Record* inner = innermost(field->type)->record) {
      record_.depth = max(record_.depth, inner->depth + 1);
      record_.members += inner->members;
    }
    if (record_.leaves > kMaxLeaves || record_.members > kMaxMembers || record_.depth > ast::kMaxNesting) {
      checker_.report(field->loc, kStructTooLarge, type_);
      field->type = checker_.types.unknown();
      record_.leaves = record_.members = record_.depth = 0;
    }
    return record_.fields.push(field);
  }

  Checker& checker_;
  const Type* type_;
  Record& record_;
  u32 member_count_ = 0;
  u32 word_size_ = 0;
  u32 bits_used_ = 0;
};

Scalar enum_scalar(Checker& checker, const ast::EnumDecl& syntax) {
  if (!syntax.underlying) return Scalar::Int;
  const Type* type = resolve_type(checker, *syntax.underlying).type;
  if (type->is(TypeKind::Scalar) && !is_float(type->scalar)) return type->scalar;
  if (!type->is_unknown()) checker.report(syntax.underlying->loc, kBadEnumBase, type);
  return Scalar::Int;
}

}  // namespace

const Type* make_struct(Checker& checker, Name name) {
  auto* record =
      checker.arena.make<Record>(Vec<Field*>(checker.arena), make_scope(checker, checker.at.scope));
  const Type* type = checker.types.add({.kind = TypeKind::Struct, .name = name, .record = record});
  record->scope->owner = type;
  return type;
}

void define_struct(Checker& checker, const Type* type, const ast::StructDecl& syntax) {
  Record& record = *type->record;
  record.is_interface = syntax.is_interface;
  StructBuilder builder(checker, type);
  for (const ast::TypeSpec* base : syntax.bases) builder.add_base(*base);
  const Detour detour(checker, record.scope);
  for (const ast::Decl* member : syntax.members) builder.add_member(*member);
  record.missing_method = find_missing_method(record);
  record.is_complete = true;
}

const Type* declare_struct(Checker& checker, const ast::StructDecl& syntax) {
  const Name name = syntax.name.name;
  const ast::Path& qualifier = syntax.qualifier;
  Scope* const scope = qualifier.parts.empty()
                           ? checker.at.scope
                           : resolve_qualifier(checker, qualifier.parts, qualifier.is_global);
  if (!scope) return checker.types.unknown();
  // Without a body, `struct S` may refer to an `S` further out.
  Scope* const home = name && !syntax.has_body ? find_scope(scope, name, Wanted::ScopeOrType) : scope;
  const Symbol* known =
      name && home ? (home == scope ? home->symbols.get(name) : find_member(home, name, Wanted::ScopeOrType))
                   : nullptr;
  const Type* type = known && known->kind == SymbolKind::Type ? known->declared.type : nullptr;
  if (!type || !type->record ||
      (syntax.has_body && (type->record->is_complete || type->record->is_deferred))) {
    type = make_struct(checker, name);
    declare(checker, scope,
            {.kind = SymbolKind::Type, .name = name, .loc = syntax.name.loc, .declared = {type}});
  }
  if (syntax.has_body && scope->owner && is_within_instance(scope)) {
    type->record->is_deferred = true;
    type->record->deferred_syntax = &syntax;
    type->record->scope->parent =
        checker.at.scope;  // Outside its template, that has other names for the parameters.
  } else if (syntax.has_body) {
    define_struct(checker, type, syntax);
  }
  return type;
}

const Type* declare_ray(Checker& checker, const ast::PathPart& use) {
  const Detour detour(checker, checker.global_scope);
  const Type* type = make_struct(checker, use.name);
  declare(checker, checker.global_scope,
          {.kind = SymbolKind::Type,
           .may_be_redeclared = true,
           .name = use.name,
           .loc = use.loc,
           .declared = {type}});
  StructBuilder builder(checker, type);
  for (const string_view name : {"Origin", "TMin", "Direction", "TMax"}) {
    builder.add_field({.name = checker.name(name),
                       .loc = use.loc,
                       .type = checker.types.scalar_or_vector(Scalar::Float, name[0] == 'T' ? 1 : 3)},
                      {});
  }
  type->record->is_complete = true;
  return type;
}

const Type* declare_enum(Checker& checker, const ast::EnumDecl& syntax) {
  Scope* const outer = checker.at.scope;
  const Scalar scalar = enum_scalar(checker, syntax);
  const Symbol* known = syntax.name ? outer->symbols.get(syntax.name) : nullptr;
  const bool was_announced = known && known->may_be_redeclared && known->kind == SymbolKind::Type &&
                             known->declared.type->is(TypeKind::Enum);
  const Type* type = was_announced ? known->declared.type
                                   : checker.types.add({.kind = TypeKind::Enum,
                                                        .scalar = scalar,
                                                        .name = syntax.name,
                                                        .enumerators = make_scope(checker, outer),
                                                        .is_scoped_enum = syntax.is_scoped});
  declare(checker, outer,
          {.kind = SymbolKind::Type,
           .may_be_redeclared = syntax.enumerators.empty(),
           .name = syntax.name,
           .loc = syntax.loc,
           .declared = {type}});
  Scope* const inner = checker.at.scope = type->enumerators;
  i64 value = 0;
  for (const ast::Enumerator& enumerator : syntax.enumerators) {
    if (enumerator.value) {
      evaluate_integer(
          checker, convert(checker, check_value(checker, *enumerator.value), checker.types.scalar(scalar)),
          "an enumerator", value);
    }
    const Symbol symbol{.kind = SymbolKind::Constant,
                        .name = enumerator.name,
                        .loc = enumerator.loc,
                        .declared = {type},
                        .value = value};
    declare(checker, inner, symbol);
    if (!syntax.is_scoped) declare(checker, outer, symbol);
    value = static_cast<i64>(static_cast<u64>(value) + 1);
  }
  checker.at.scope = outer;
  return type;
}

}  // namespace refract::sema
