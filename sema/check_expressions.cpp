#include "ir/layout.h"
#include "sema/check.h"
#include "sema/conversions.h"
#include "sema/intrinsics.h"
#include "sema/templates.h"

namespace refract::sema {

namespace {

constexpr Error<1> kNotAValue{"not-a-value", "'{}' is not a value"};
constexpr Error<1> kNeedsObject{"needs-object", "'{}' can be used only in a method that is not static"};
constexpr Error<1> kOuterLocal{"outer-local", "'{}' belongs to the enclosing function"};
constexpr Error<2> kNoSuchMember{"no-such-member", "'{}' is not a member of '{}'"};
constexpr Error<2> kNoSuchComponent{"no-such-component", "'{}' is not a component of '{}'"};
constexpr Error<1> kNotIndexable{"not-indexable", "a '{}' cannot be indexed"};
constexpr Error<2> kNoSuchLane{"no-such-lane", "a '{}' has no component {}"};
constexpr Warning<2> kIndexOutOfRange{"index-out-of-range", "index {} is outside '{}'"};
constexpr Error<1> kVectorCondition{"vector-condition", "a condition must be a scalar, not '{}'"};
constexpr Error<> kMisplacedList{"misplaced-list", "a list in braces can only initialize a variable"};
constexpr Error<1> kNoSize{"no-size", "'{}' has no size"};

/// Prefixes of the constants and globals that come with features which no target has.
constexpr string_view kUnsupportedNames[] = {"RAY_FLAG_",
                                             "RAYQUERY_FLAG_",
                                             "RAYTRACING_PIPELINE_FLAG_",
                                             "COMMITTED_",
                                             "CANDIDATE_",
                                             "HIT_KIND_",
                                             "STATE_OBJECT_FLAGS_",
                                             "SAMPLER_FEEDBACK_",
                                             "ResourceDescriptorHeap",
                                             "SamplerDescriptorHeap"};

Expr* check_integer(Checker& checker, const ast::IntegerExpr& syntax) {
  const bool is_unsigned = syntax.has_unsigned_suffix;
  Scalar scalar = Scalar::LiteralInt;
  if (is_unsigned || syntax.long_suffixes || syntax.value > INT64_MAX ||
      checker.language.at_least(HlslVersion::V202x)) {
    // As in C, the first type that holds it.
    const bool may_be_unsigned = is_unsigned || !syntax.is_decimal;
    scalar = is_unsigned || syntax.value > INT64_MAX ? Scalar::Uint64 : Scalar::Int64;
    if (!syntax.long_suffixes && may_be_unsigned && syntax.value <= UINT32_MAX) scalar = Scalar::Uint;
    if (!syntax.long_suffixes && !is_unsigned && syntax.value <= INT32_MAX) scalar = Scalar::Int;
  }
  return checker.integer(checker.types.scalar(scalar), static_cast<i64>(syntax.value), syntax.loc);
}

Expr* check_float(Checker& checker, const ast::FloatExpr& syntax) {
  using Suffix = ast::FloatExpr::Suffix;
  Scalar scalar = checker.language.at_least(HlslVersion::V202x) ? Scalar::Float : Scalar::LiteralFloat;
  if (syntax.suffix == Suffix::Half) scalar = builtin_scalar(checker, ScalarName::Half);
  if (syntax.suffix == Suffix::Float) scalar = Scalar::Float;
  if (syntax.suffix == Suffix::Double) scalar = Scalar::Double;
  Expr* literal = checker.make(ExprKind::Literal, checker.types.scalar(scalar), syntax.loc);
  literal->real = syntax.value;
  return literal;
}

Expr* check_this(Checker& checker, Name name, Loc loc) {
  const Function* function = checker.at.function;
  return function && function->self ? refer_to(checker, function->self, loc)
                                    : checker.fail(loc, kNeedsObject, name);
}

Expr* part_of(Checker& checker, ExprKind kind, const Type* type, Loc loc, List<Expr*> operands) {
  Expr* part = checker.make(kind, type, loc, operands);
  part->is_place = operands[0]->is_place;
  return part;
}

Expr* select_field(Checker& checker, Expr* object, const Field* field, Loc loc) {
  Expr* part = part_of(checker, ExprKind::Field, field->type, loc, {object});
  part->field = field;
  part->is_place &= !field->modifiers.has(ast::Modifier::Const);
  return part;
}

/// The part of `object` that is a `holder`: itself, a base or an anonymous struct. Null if there is none.
Expr* find_holder(Checker& checker, Expr* object, const Type* holder) {
  if (object->type == holder) return object;
  for (const Field* field : object->type->record ? object->type->record->fields.list() : List<Field*>()) {
    if (!field->is_base && !field->is_anonymous) continue;
    if (Expr* found = find_holder(checker, select_field(checker, object, field, object->loc), holder))
      return found;
  }
  return nullptr;
}

/// `object` is null for a name that stands alone.
Expr* value_named_by(Checker& checker, const Symbol& symbol, const ast::PathPart& part, Expr* object) {
  switch (symbol.kind) {
    case SymbolKind::Variable: return refer_to(checker, symbol.variable, part.loc);
    case SymbolKind::Constant: return checker.integer(symbol.declared.type, symbol.value, part.loc);
    case SymbolKind::Field: {
      if (!object && checker.at.is_unevaluated)
        return checker.unsupported(part.loc, "a field of no object", symbol.field->type);
      if (!object) object = check_this(checker, part.name, part.loc);
      if (object->type->is_unknown()) return object;
      Expr* holder = find_holder(checker, object, symbol.declared.type);
      return holder ? select_field(checker, holder, symbol.field, part.loc)
                    : checker.fail(part.loc, kNoSuchMember, part.name, object->type);
    }
    case SymbolKind::Template:
      if (!symbol.pattern->is_variable()) break;
      if (const Instance* instance = instantiate(checker, *symbol.pattern, part))
        return refer_to(checker, instance->variable, part.loc);
      return checker.invalid(part.loc);
    default: break;
  }
  return checker.fail(part.loc, kNotAValue, part.name);
}

Expr* check_path(Checker& checker, const ast::PathExpr& syntax) {
  const ast::PathPart& part = syntax.path.parts.back();
  const Lookup lookup = look_up(checker, syntax.path);
  if (lookup.symbol) return value_named_by(checker, *lookup.symbol, part, nullptr);
  bool is_unsupported = lookup.is_unknown;
  for (const string_view prefix : kUnsupportedNames) is_unsupported |= part.name.text().starts_with(prefix);
  if (is_unsupported)
    return checker.unsupported(part.loc, format(checker.arena, "'{}'", spell_path(checker, syntax.path)));
  if (find_intrinsic(part.name.text())) return checker.fail(part.loc, kNotAValue, part.name);
  report_undeclared(checker, syntax.path, lookup);
  return checker.invalid(part.loc);
}

/// Reads `xyz` or `rgb`. Gives the number of lanes, or zero if it is no swizzle of `type`.
u32 parse_swizzle(string_view text, const Type* type, u8 (&lanes)[4]) {
  if (text.size() > 4) return 0;
  const string_view letters = string_view("xyzw").find(text[0]) != string_view::npos ? "xyzw" : "rgba";
  for (size_t i = 0; i < text.size(); ++i) {
    const size_t lane = letters.find(text[i]);
    if (lane >= type->columns) return 0;
    lanes[i] = static_cast<u8>(lane);
  }
  return static_cast<u32>(text.size());
}

/// The same for `_m00_m11`, which counts from zero, and `_11_22`, which counts from one.
u32 parse_cells(string_view text, const Type* type, u8 (&lanes)[4]) {
  const string_view prefix = text.starts_with("_m") ? "_m" : "_";
  const char first = prefix.size() == 2 ? '0' : '1';
  u32 count = 0;
  for (; !text.empty(); text.remove_prefix(prefix.size() + 2)) {
    if (count == 4 || !text.starts_with(prefix) || text.size() < prefix.size() + 2) return 0;
    const auto row = static_cast<u32>(text[prefix.size()] - first);
    const auto column = static_cast<u32>(text[prefix.size() + 1] - first);
    if (row >= type->rows || column >= type->columns) return 0;
    lanes[count++] = static_cast<u8>(row * 4 + column);
  }
  return count;
}

Expr* check_swizzle(Checker& checker, Expr* object, const ast::PathPart& part) {
  const Type* type = object->type;
  const bool is_matrix = type->is(TypeKind::Matrix);
  u8 lanes[4] = {};
  const u32 count =
      is_matrix ? parse_cells(part.name.text(), type, lanes) : parse_swizzle(part.name.text(), type, lanes);
  if (count == 0) return checker.fail(part.loc, kNoSuchComponent, part.name, type);
  Expr* swizzle = part_of(checker, is_matrix ? ExprKind::Cells : ExprKind::Swizzle,
                          checker.types.scalar_or_vector(type->scalar, count), part.loc, {object});
  for (u32 i = 0; i < count; ++i) {
    swizzle->swizzle.lanes[i] = lanes[i];
    if (contains(List<u8>(lanes, i), lanes[i])) swizzle->is_place = false;
  }
  swizzle->swizzle.names_colors = string_view("rgba").find(part.name.text()[0]) != string_view::npos;
  return swizzle;
}

/// Keeps an index signed or unsigned, as it was written.
Expr* to_index(Checker& checker, Expr* index, u32 width = 1) {
  index = decay(checker, index);
  const Scalar written = index->type->scalar;
  const bool is_int = !is_float(written) && written != Scalar::Bool && ir::is_signed(lowered(written));
  return convert(checker, index, checker.types.scalar_or_vector(is_int ? Scalar::Int : Scalar::Uint, width));
}

Expr* subscript(Checker& checker, Expr* resource, List<Expr*> operands, Loc loc) {
  if (Expr* unknown = first_unknown(operands)) return unknown;
  Expr* element = checker.make(ExprKind::Subscript, resource->type->element, loc, operands);
  element->is_place = resource->type->shape.is_writable;
  return element;
}

bool has_texels(const Type* type) {
  return type->is_texture() && type->shape.dimension != ir::Dimension::Cube;
}

Expr* index_into(Checker& checker, Expr* base, Expr* index, Loc loc) {
  if (Expr* unknown = first_unknown({base, index})) return unknown;
  base = concretize(checker, decay(checker, base));
  const Type* type = base->type;
  if (has_texels(type))
    return subscript(checker, base, {base, to_index(checker, index, coordinate_count(type))}, loc);
  if (type->is(ObjectName::Buffer) || type->is(ObjectName::StructuredBuffer))
    return subscript(checker, base, {base, to_index(checker, index)}, loc);
  if (Expr* call = call_operator(checker, "[]", base, {index}, loc)) return call;

  const Type* element = type->element;
  u32 count = type->count;
  if (type->is(TypeKind::Vector)) {
    element = checker.types.scalar(type->scalar);
    count = type->columns;
  } else if (type->is(TypeKind::Matrix)) {
    element = checker.types.vector(type->scalar, type->columns);
    count = type->rows;
  } else if (!type->is(TypeKind::Array)) {
    return checker.fail(loc, kNotIndexable, type);
  }
  // Templates may hold such an index in a branch that is never taken.
  const bool is_written_out = index->kind == ExprKind::Literal && index->type->scalar == Scalar::LiteralInt &&
                              checker.instantiation_depth == 0;
  if (is_written_out && count > 0 && index->integer >= count) {
    const auto written = static_cast<i64>(index->integer);
    if (type->is(TypeKind::Vector)) return checker.fail(index->loc, kNoSuchLane, type, written);
    checker.report(index->loc, kIndexOutOfRange, written, type);
  }
  index = to_index(checker, index);
  return index->type->is_unknown() ? index : part_of(checker, ExprKind::Index, element, loc, {base, index});
}

/// The `texture.mips` or `texture.sample` of `texture.mips[level][position]`, if it is written so.
const ast::MemberExpr* slice_selector(const ast::IndexExpr& syntax) {
  if (syntax.base->kind != ast::ExprKind::Index) return nullptr;
  const ast::Expr* inner = syntax.base->as<ast::IndexExpr>().base;
  if (inner->kind != ast::ExprKind::Member) return nullptr;
  const auto& member = inner->as<ast::MemberExpr>();
  const Name name = member.member.parts.back().name;
  return name == "mips" || name == "sample" ? &member : nullptr;
}

Expr* check_index(Checker& checker, const ast::IndexExpr& syntax) {
  const ast::MemberExpr* selector = slice_selector(syntax);
  if (!selector) {
    Expr* base = check_expr(checker, *syntax.base);
    return index_into(checker, base, check_expr(checker, *syntax.index), syntax.loc);
  }
  Expr* object = check_value(checker, *selector->base);
  Expr* slice = check_expr(checker, *syntax.base->as<ast::IndexExpr>().index);
  Expr* position = check_expr(checker, *syntax.index);
  const Type* type = object->type;
  if (has_texels(type) && !type->shape.is_writable &&
      type->shape.is_multisampled == (selector->member.parts.back().name == "sample")) {
    return subscript(checker, object,
                     {object, to_index(checker, position, coordinate_count(type)), to_index(checker, slice)},
                     syntax.loc);
  }
  return index_into(
      checker, index_into(checker, check_member(checker, object, selector->member), slice, syntax.base->loc),
      position, syntax.loc);
}

Expr* check_sizeof(Checker& checker, const ast::SizeofExpr& syntax) {
  const ast::TemplateArg& operand = syntax.operand;
  const Type* type = operand.type ? resolve_complete_type(checker, *operand.type)
                                  : concretize(checker, check_unevaluated(checker, *operand.value))->type;
  if (type == checker.types.unknown()) return checker.invalid(syntax.loc);
  if (contains_unknown(type))
    return checker.unsupported(syntax.loc, format(checker.arena, "the size of '{}'", checker.spell(type)));
  const Record* record = innermost(type)->record;
  const bool is_data =
      type->kind >= TypeKind::Scalar && !contains_object(type) && (!record || record->is_complete);
  const u32 size = is_data ? size_in_bytes(checker, type) : ir::kMaxLayoutSize;
  if (size >= ir::kMaxLayoutSize) return checker.fail(syntax.loc, kNoSize, type);
  return checker.integer(checker.types.scalar(Scalar::Uint), size, syntax.loc);
}

Expr* check_by_kind(Checker& checker, const ast::Expr& syntax) {
  using Kind = ast::ExprKind;
  switch (syntax.kind) {
    case Kind::Integer: return check_integer(checker, syntax.as<ast::IntegerExpr>());
    case Kind::Float: return check_float(checker, syntax.as<ast::FloatExpr>());
    case Kind::Bool:
      return checker.integer(checker.types.scalar(Scalar::Bool), syntax.as<ast::BoolExpr>().value ? 1 : 0,
                             syntax.loc);
    case Kind::String: return checker.make(ExprKind::String, checker.types.string(), syntax.loc);
    case Kind::Path: return check_path(checker, syntax.as<ast::PathExpr>());
    case Kind::This: return check_this(checker, checker.name("this"), syntax.loc);
    case Kind::Member:
      return check_member(checker, check_value(checker, *syntax.as<ast::MemberExpr>().base),
                          syntax.as<ast::MemberExpr>().member);
    case Kind::Index: return check_index(checker, syntax.as<ast::IndexExpr>());
    case Kind::Call: return check_call(checker, syntax.as<ast::CallExpr>());
    case Kind::Construct: {
      const auto& construct = syntax.as<ast::ConstructExpr>();
      return check_constructor(checker, resolve_complete_type(checker, *construct.type), construct.args,
                               syntax.loc);
    }
    case Kind::Cast: {
      const Type* type = resolve_complete_type(checker, *syntax.as<ast::CastExpr>().type);
      return cast(checker, check_expr(checker, *syntax.as<ast::CastExpr>().operand), type, syntax.loc);
    }
    case Kind::Unary: return check_unary(checker, syntax.as<ast::UnaryExpr>());
    case Kind::Binary: return check_binary(checker, syntax.as<ast::BinaryExpr>());
    case Kind::Assign: return check_assignment(checker, syntax.as<ast::AssignExpr>());
    case Kind::Conditional: return check_conditional(checker, syntax.as<ast::ConditionalExpr>());
    case Kind::Sizeof: return check_sizeof(checker, syntax.as<ast::SizeofExpr>());
    case Kind::InitList: break;
  }
  return checker.fail(syntax.loc, kMisplacedList);
}

}  // namespace

Expr* refer_to(Checker& checker, Variable* variable, Loc loc) {
  if (variable->storage == Storage::Static) check_deferred_initializer(checker, *variable, loc);
  if (variable->type == checker.types.unknown()) return checker.invalid(loc);
  if (variable->storage == Storage::Static && is_open(variable->type))
    return checker.fail(loc, kNoSize, variable->type);
  const bool is_automatic = variable->storage <= Storage::Parameter && !checker.at.is_unevaluated;
  if (is_automatic && !variable->is_constant && variable->function != checker.at.function)
    return checker.fail(loc, kOuterLocal, variable->name);
  if (variable->scope && variable->scope->case_number != variable->case_number)
    variable->outlives_case = true;
  if ((variable->storage == Storage::Static || variable->is_constant) && checker.at.statics_read)
    checker.at.statics_read->push(variable);
  Expr* expr = checker.make(ExprKind::Variable, variable->type, loc);
  expr->variable = variable;
  expr->is_constant = variable->is_constant;
  expr->is_place =
      !variable->is_const && variable->storage != Storage::Uniform && variable->storage != Storage::Override;
  return expr;
}

Expr* upcast(Checker& checker, Expr* object, const Type* base) {
  while (object->type != base) {
    const Field* field = object->type->record ? object->type->record->base() : nullptr;
    if (!field) return nullptr;
    object = select_field(checker, object, field, object->loc);
  }
  return object;
}

Lookup look_up_member(Checker& checker, const Expr& object, const ast::Path& path) {
  const ast::PathPart& part = path.parts.back();
  Scope* members = object.type->record ? object.type->record->scope : nullptr;
  if (members && path.parts.size() > 1)
    members = resolve_qualifier(checker, path.parts.first(path.parts.size() - 1), path.is_global);
  if (Symbol* symbol = members ? find_member(members, part.name) : nullptr) return {members, symbol};
  Suggestion suggestion(part.name.text());
  if (members && checker.diagnostics->error_count() < Diagnostics::kMaxErrors)
    suggest_members(members, suggestion);
  add_suggestion(checker.report(part.loc, kNoSuchMember, part.name, object.type), suggestion);
  return {};
}

Expr* check_member(Checker& checker, Expr* object, const ast::Path& member) {
  if (object->type->is_unknown()) return object;
  const ast::PathPart& part = member.parts.back();
  if (object->type->is_numeric()) return check_swizzle(checker, object, part);
  const Symbol* symbol = look_up_member(checker, *object, member).symbol;
  return symbol ? value_named_by(checker, *symbol, part, object) : checker.invalid(part.loc);
}

Expr* to_condition(Checker& checker, Expr* value) {
  if (value->type->is_numeric() && value->type->components() > 1) {
    checker.report(value->loc, kVectorCondition, value->type)
        .note({}, "'any' and 'all' make one value of several");
    return checker.invalid(value->loc);
  }
  const Type* boolean = checker.types.scalar(Scalar::Bool);
  if (Function* conversion = find_conversion(checker, value->type, boolean, true))
    value = call_conversion(checker, *conversion, value);
  return convert(checker, decay(checker, value), boolean);
}

Expr* check_value(Checker& checker, const ast::Expr& syntax) {
  return decay(checker, check_expr(checker, syntax));
}

Expr* check_unevaluated(Checker& checker, const ast::Expr& syntax) {
  const Position outer = checker.at;
  checker.at.is_unevaluated = true;
  checker.at.statics_read = nullptr;
  Expr* expr = check_expr(checker, syntax);
  checker.at = outer;
  return expr;
}

Expr* check_expr(Checker& checker, const ast::Expr& syntax) {
  ++checker.nesting;
  Expr* expr = check_by_kind(checker, syntax);
  --checker.nesting;
  return expr;
}

}  // namespace refract::sema
