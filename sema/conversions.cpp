#include "sema/conversions.h"

#include "sema/check.h"

namespace refract::sema {

namespace {

constexpr Error<2> kNoConversion{"no-conversion", "cannot convert from '{}' to '{}'"};
constexpr Warning<2> kTruncation{"truncation", "converting '{}' to '{}' drops components"};

constexpr Warning<2> kLostFraction{"literal-conversion", "{} loses its fraction as a '{}'"};

// Each step outweighs any likely sum of the steps before it.
constexpr Cost kSameSize = kLeastRealConversion;
constexpr Cost kSplat = Cost{1} << 12;
constexpr Cost kPromotion = Cost{1} << 16;
constexpr Cost kConversion = Cost{1} << 22;
constexpr Cost kReshape = Cost{1} << 30;
constexpr Cost kByOperator = Cost{1} << 31;
constexpr Cost kTruncate = Cost{1} << 34;

/// The types that a literal would rather be, in order.
constexpr Scalar kLiteralPreferences[] = {
    Scalar::Int,     Scalar::Uint,     Scalar::Int64,     Scalar::Uint64, Scalar::Int16,
    Scalar::Uint16,  Scalar::Min16Int, Scalar::Min16Uint, Scalar::Float,  Scalar::Half,
    Scalar::Float16, Scalar::Double,   Scalar::Min16Float};

Cost literal_cost(Scalar from, Scalar to) {
  Cost rank = 1;
  for (const Scalar preferred : kLiteralPreferences) {
    if (preferred == to) break;
    ++rank;
  }
  if (to == Scalar::Bool || (is_float(from) && !is_float(to))) return 4 * kConversion + rank;
  return is_float(from) == is_float(to) ? rank : 2 * kSameSize + rank;
}

Cost scalar_cost(Scalar from, Scalar to) {
  if (from == to) return 0;
  if (is_literal(from)) return literal_cost(from, to);
  const Cost preference =
      literal_cost(is_float(to) ? Scalar::LiteralFloat : Scalar::LiteralInt, to) % kSameSize;
  if (to == Scalar::Bool) return 5 * kConversion;
  if (is_float(from) != is_float(to)) return (is_float(to) ? 2 : 4) * kConversion + preference;
  const bool keeps_sign = from != Scalar::Bool && ir::is_signed(lowered(from)) == ir::is_signed(lowered(to));
  if (keeps_sign && to > from) return kPromotion + (static_cast<Cost>(to) - static_cast<Cost>(from));
  const bool narrows = ir::size_of(lowered(to)) < ir::size_of(lowered(from)) || keeps_sign;
  return (narrows ? 3 : 1) * kConversion + preference;
}

bool is_line(const Type* type) { return type->rows == 1 || type->columns == 1; }

Cost shape_cost(const Type* from, const Type* to) {
  const u32 have = from->components();
  const u32 need = to->components();
  if (from->kind == to->kind && from->rows == to->rows && from->columns == to->columns) return 0;
  if (have == 1) return need == 1 ? kSameSize : kSplat + need;
  if (need == 1) return kTruncate + have - need;
  if (from->kind == to->kind)
    return from->rows >= to->rows && from->columns >= to->columns ? kTruncate + have - need : kImpossible;
  if (have == need) return kReshape;
  return have > need && is_line(from) && is_line(to) ? kTruncate + kReshape + have - need : kImpossible;
}

bool holds_contents(const Type* type) {
  return type->is(ObjectName::ConstantBuffer) || type->is(ObjectName::TextureBuffer);
}

Cost aggregate_cost(const Checker& checker, const Type* from, const Type* to) {
  if (const u32 depth = derivation_depth(from, to)) return depth * kConversion;
  if (from->is(TypeKind::Array) && to->is(TypeKind::Array) && (to->count == 0 || from->count == 0))
    return from->element == to->element ? kSameSize : kImpossible;
  if (leaf_count(from) != leaf_count(to) || contains_object(from) || contains_object(to)) return kImpossible;
  // HLSL 2021 stopped treating structs of one layout as the same type.
  const bool is_nominal = from->record && to->record && from->name && to->name;
  return !is_nominal || !checker.language.at_least(HlslVersion::V2021) ? kReshape : kImpossible;
}

bool can_cast(const Type* from, const Type* to) {
  const auto is_data = [](const Type* type) {
    return type->kind >= TypeKind::Scalar && type->kind <= TypeKind::Struct;
  };
  if (!is_data(from) || !is_data(to) || (to->is(TypeKind::Array) && to->count == 0)) return false;
  if (from->is(TypeKind::Matrix) && to->is(TypeKind::Matrix)) return shape_cost(from, to) != kImpossible;
  return (!from->is_aggregate() && from->components() == 1) || leaf_count(from) >= leaf_count(to);
}

/// Whether `part` is the first elements, rows or components of `whole`.
bool is_prefix(const Type* part, const Type* whole) {
  if (leaf_count(part) >= leaf_count(whole)) return false;
  if (whole->is(TypeKind::Array)) return part->is(TypeKind::Array) && part->element == whole->element;
  return whole->is_numeric() && part->scalar == whole->scalar &&
         (part->kind == whole->kind || part->is(TypeKind::Scalar));
}

bool has_fraction(double value) {
  return value > -0x1p52 && value < 0x1p52 && static_cast<double>(static_cast<i64>(value)) != value;
}

bool is_literal_typed(const Expr* value) {
  return value->type->is_numeric() && is_literal(value->type->scalar);
}

/// Makes something like `c ? 1 : 2` compute in `scalar` rather than in 64 bits.
Expr* push_type_down(Checker& checker, Expr* value, Scalar scalar) {
  const Type* type = checker.types.with_scalar(value->type, scalar);
  if (value->kind == ExprKind::Literal) return checker.make(ExprKind::Convert, type, value->loc, {value});
  for (Expr*& operand : value->operands) {
    if (!is_literal_typed(operand)) continue;
    operand = push_type_down(checker, operand,
                             operand->type->scalar == value->type->scalar ? scalar : default_scalar(operand));
  }
  value->type = type;
  return value;
}

Expr* make_conversion(Checker& checker, Expr* value, const Type* to, Loc loc) {
  if (is_literal_typed(value) && value->kind != ExprKind::Literal &&
      !(to->is_numeric() && is_literal(to->scalar))) {
    const Scalar from = value->type->scalar;
    const Scalar target = to->is_numeric() ? to->scalar : Scalar::Bool;
    const bool adapts =
        is_float(from) ? is_float(target) : target == Scalar::Int64 || target == Scalar::Uint64;
    // Choosing between literals gives the same result in any type, so it may as well be the target's.
    const bool only_chooses = (value->kind == ExprKind::Conditional || value->kind == ExprKind::Select) &&
                              value->operand(1).kind == ExprKind::Literal &&
                              value->operand(2).kind == ExprKind::Literal && to->is_numeric();
    value = push_type_down(checker, value, adapts || only_chooses ? target : default_scalar(value));
  }
  if (value->type == to) return value;
  if (Expr* base = upcast(checker, value, to)) return base;
  return checker.make(ExprKind::Convert, to, loc, {value});
}

}  // namespace

Scalar default_scalar(const Expr* value) {
  if (value->type->scalar != Scalar::LiteralInt) return concrete(value->type->scalar);
  Scalar widest = Scalar::Int;
  if (value->kind == ExprKind::Literal) {
    const auto number = static_cast<i64>(value->integer);
    if (number > INT32_MAX) widest = Scalar::Uint;
    if (number > i64{UINT32_MAX} || number < INT32_MIN) widest = Scalar::Int64;
  }
  for (const Expr* operand : value->operands) {
    if (operand->type->scalar == Scalar::LiteralInt) widest = max(widest, default_scalar(operand));
  }
  return widest;
}

Cost conversion_cost(Checker& checker, const Type* from, const Type* to) {
  if (from == to || from->is_unknown() || to->is_unknown()) return 0;
  if (holds_contents(from) && !holds_contents(to)) {
    const Cost cost = conversion_cost(checker, from->element, to);
    return cost == kImpossible ? cost : cost + kSameSize;
  }
  if (from->is(TypeKind::Enum) && !from->is_scoped_enum && to->is_numeric()) {
    return kPromotion + conversion_cost(checker, checker.types.scalar(from->scalar), to);
  }
  if (to->is(TypeKind::Enum) && !to->is_scoped_enum && from->is(TypeKind::Scalar) && is_integer(from->scalar))
    return kReshape;
  if (from->is_numeric() && to->is_numeric()) {
    const Cost shape = shape_cost(from, to);
    return shape == kImpossible
               ? shape
               : shape + scalar_cost(from->scalar, to->scalar) + (from->name == to->name ? 0 : 1);
  }
  if (const Function* conversion = find_conversion(checker, from, to, false))
    return kByOperator + min(conversion_cost(checker, conversion->type, to), kByOperator);
  if (from->is_aggregate() && to->is_aggregate()) return aggregate_cost(checker, from, to);
  if (from->is(TypeKind::Object) && to->is(TypeKind::Object)) {
    // A parameter need not repeat `unorm` or `row_major`: those describe the resource's bytes.
    if (from->object == to->object && from->element == to->element) return kSameSize;
  }
  return kImpossible;
}

Expr* convert(Checker& checker, Expr* value, const Type* to) {
  const Type* from = value->type;
  if (from == to || value->kind == ExprKind::Invalid) return value;
  if (from->is_unknown())
    return to->is_unknown() ? value : checker.make(ExprKind::Convert, to, value->loc, {value});
  if (to->is_unknown())
    return to->name ? checker.unsupported(value->loc, format(checker.arena, "'{}'", to->name))
                    : checker.invalid(value->loc);
  const Cost cost = conversion_cost(checker, from, to);
  if (cost == kImpossible) return checker.fail(value->loc, kNoConversion, from, to);
  if (Function* conversion = find_conversion(checker, from, to, false))
    return convert(checker, call_conversion(checker, *conversion, value), to);
  if (cost >= kTruncate) checker.report(value->loc, kTruncation, from, to);
  if (value->kind == ExprKind::Literal && is_float(from->scalar) && is_integer(to->scalar) &&
      has_fraction(value->real))
    checker.report(value->loc, kLostFraction, value->real, to);
  return make_conversion(checker, holds_contents(to) ? value : decay(checker, value), to, value->loc);
}

Expr* convert(Checker& checker, Expr* value, Scalar to) {
  return convert(checker, value, checker.types.with_scalar(value->type, to));
}

Expr* cast(Checker& checker, Expr* value, const Type* to, Loc loc) {
  if (value->type == to || value->type->is_unknown() || to->is_unknown()) return convert(checker, value, to);
  if (to->is(TypeKind::Void)) return checker.make(ExprKind::Convert, to, loc, {concretize(checker, value)});
  if (!holds_contents(to)) value = decay(checker, value);
  if (Function* conversion = find_conversion(checker, value->type, to, true))
    value = call_conversion(checker, *conversion, value);
  const Type* from = value->type;
  if (conversion_cost(checker, from, to) == kImpossible && !can_cast(from, to))
    return checker.fail(loc, kNoConversion, from, to);
  Expr* result = make_conversion(checker, value, to, loc);
  // A cast that only regroups or shortens a place is still that place.
  const bool regroups = leaf_count(from) == leaf_count(to) &&
                        (from->is_aggregate() || to->is_aggregate() || from->scalar == to->scalar);
  if (result->kind == ExprKind::Convert && value->is_place && (regroups || is_prefix(to, from)))
    result->is_place = true;
  return result;
}

bool check_output(Checker& checker, const Type* from, Expr* place) {
  if (conversion_cost(checker, from, place->type) == kImpossible ||
      find_conversion(checker, from, place->type, false)) {
    checker.report(place->loc, kNoConversion, from, place->type);
    return false;
  }
  return require_writable(checker, place);
}

Expr* decay(Checker& checker, Expr* value) {
  const Type* type = value->type;
  if (type->is(TypeKind::Enum))
    return checker.make(ExprKind::Convert, checker.types.scalar(type->scalar), value->loc, {value});
  return holds_contents(type) ? checker.make(ExprKind::Contents, type->element, value->loc, {value}) : value;
}

Expr* concretize(Checker& checker, Expr* value) {
  return is_literal_typed(value) ? push_type_down(checker, value, default_scalar(value)) : value;
}

Expr* settle_literal(Checker& checker, Expr* value) {
  return value->kind == ExprKind::Literal ? value : concretize(checker, value);
}

const Type* common_shape(Types& types, const Type* a, const Type* b) {
  const auto like = [&](const Type* shape) { return types.with_scalar(shape, a->scalar); };
  if (b->components() == 1) return a->is(TypeKind::Scalar) ? like(b) : a;
  if (a->components() == 1) return like(b);
  if (a->kind == b->kind)
    return types.numeric(a->kind, a->scalar, min(a->rows, b->rows), min(a->columns, b->columns));
  if (shape_cost(b, a) != kImpossible) return a;
  return shape_cost(a, b) != kImpossible ? like(b) : nullptr;
}

}  // namespace refract::sema
