#include "sema/lower.h"

namespace refract::sema {

namespace {

constexpr Error<2> kMismatchedElement{"mismatched-element", "a '{}' is where a '{}' is needed"};
constexpr Error<1> kTooManyListed{"shader-too-large", "this value lists more than {} scalars"};

/// Equal parts of a constant are shared, but a printer writes out each.
void require_listable(Lowerer& lowerer, const Type* type) {
  constexpr u64 kMaxListed = 1'000'000;
  if (leaf_count(type) <= kMaxListed) return;
  lowerer.diagnostics.report(lowerer.builder.loc, kTooManyListed, kMaxListed);
  lowerer.program.context.abandon();
}

/// As with DXC, an initializer list sees each bit-field, and a cast sees the words that hold them.
enum class BitFields : u8 { Apart, AsWords };

/// `part` gives each field's value, in order.
ir::Value* build_struct(Lowerer& lowerer, const Type* type, BitFields bit_fields,
                        Callback<ir::Value*(const Type*)> part) {
  const ir::Type* result = lower_type(lowerer, type);
  const std::span<ir::Value*> members = lowerer.arena.array<ir::Value*>(result->count);
  for (const Field* field : type->record->fields) {
    ir::Value*& member = members[field->index];
    if (bit_fields == BitFields::AsWords) {
      if (!member) member = part(storage_type(lowerer, *field));
      continue;
    }
    ir::Value* value = part(field->type);
    member = field->bit_width
                 ? with_bits(lowerer, member ? member : lowerer.module.zero(result->part(field->index)),
                             *field, value)
                 : value;
  }
  return members.empty() ? lowerer.module.zero(result) : lowerer.builder.construct(result, members);
}

/// Repeats one scalar throughout. Resources are left unassigned.
ir::Value* fill(Lowerer& lowerer, ir::Value* scalar, const Type* type) {
  ir::Builder& builder = lowerer.builder;
  const ir::Type* result = lower_type(lowerer, type);
  const auto* constant = scalar->as<ir::Constant>();
  if (type->is(TypeKind::Object) || (constant && constant->bits == 0 && type->is_aggregate()))
    return lowerer.module.zero(result);
  require_listable(lowerer, type);
  if (type->record)
    return build_struct(lowerer, type, BitFields::AsWords,
                        [&](const Type* field) { return fill(lowerer, scalar, field); });
  ir::Value* part = type->is(TypeKind::Array)
                        ? fill(lowerer, scalar, type->element)
                        : builder.splat(builder.convert(scalar, result->scalar), type->columns);
  return result->is_scalar_or_vector() ? part : builder.construct_each(result, [&](u32) { return part; });
}

/// Deals out a run of values as other types, splitting each only as far as needed.
class Regrouper {
 public:
  /// A literal stays unlowered until the type that takes it is known.
  struct Piece {
    const Type* type;
    ir::Value* value;
    const Expr* literal = nullptr;
    u32 taken = 0;  // Of its parts.
  };

  Regrouper(Lowerer& lowerer, List<Piece> pieces, BitFields bit_fields)
      : lowerer_(lowerer), builder_(lowerer.builder), stack_(lowerer.arena), bit_fields_(bit_fields) {
    for (u32 i = pieces.count(); i-- > 0;) stack_.push(pieces[i]);
  }

  ir::Value* take(const Type* type) {
    const ir::Type* result = lower_type(lowerer_, type);
    if (leaf_count(type) == 0) return lowerer_.module.zero(result);
    while (leaf_count(next().type) > leaf_count(type) && !result->is_scalar_or_vector()) split();
    if (next().type == type && next().value) return stack_.pop().value;
    if (type->record)
      return build_struct(lowerer_, type, bit_fields_, [&](const Type* field) { return take(field); });
    if (type->is(TypeKind::Array))
      return builder_.construct_each(result, [&](u32) { return take(type->element); });
    if (type->is(TypeKind::Matrix))
      return builder_.construct_each(result,
                                     [&](u32) { return take_components(type->scalar, type->columns); });
    if (!type->is(TypeKind::Object)) return take_components(type->scalar, type->columns);
    while (next().type->is_aggregate()) split();
    const Piece piece = stack_.pop();
    if (piece.type->object == type->object && piece.type->element == type->element)
      return lower_conversion(lowerer_, piece.value, piece.type, type);
    return mismatch(piece, type);
  }

 private:
  static u32 part_count(const Type* type) {
    if (type->record) return type->record->fields.size();
    if (type->is(TypeKind::Array)) return type->count;
    return type->is(TypeKind::Matrix) ? type->rows : type->columns;
  }

  /// The first piece that is whole and not empty.
  const Piece& next() {
    while (!stack_.empty() && (stack_.back().taken > 0 || leaf_count(stack_.back().type) == 0)) split();
    // The checker counted bit-fields, of which there may be more than words.
    return stack_.empty() ? stack_.push({lowerer_.program.types.scalar(Scalar::Uint), builder_.uint32(0)})
                          : stack_.back();
  }

  /// Puts the next part of the top piece on top.
  void split() {
    Piece& top = stack_.back();
    if (top.taken == part_count(top.type)) {
      stack_.pop();
      return;
    }
    const u32 index = top.taken++;
    Types& types = lowerer_.program.types;
    if (const Record* record = top.type->record) {
      const Field& field = *record->fields[index];
      if (bit_fields_ == BitFields::Apart) {
        stack_.push(
            {field.type, load(lowerer_, field_place(lowerer_, value_place(lowerer_, top.value), field))});
      } else if (field.bit_offset == 0) {
        stack_.push({storage_type(lowerer_, field), builder_.extract(top.value, field.index)});
      }
    } else if (top.type->is(TypeKind::Array)) {
      stack_.push({top.type->element, builder_.extract(top.value, index)});
    } else {
      stack_.push(
          {types.scalar_or_vector(top.type->scalar, top.type->is(TypeKind::Matrix) ? top.type->columns : 1),
           builder_.extract(top.value, index)});
    }
  }

  ir::Value* take_components(Scalar scalar, u32 width) {
    const Type* component = lowerer_.program.types.scalar(scalar);
    ir::Value* parts[4] = {};
    u32 count = 0;
    for (u32 missing = width; missing > 0;) {
      while (next().type->is_aggregate() || next().type->is(TypeKind::Matrix) ||
             next().type->columns > missing)
        split();
      const Piece piece = stack_.pop();
      missing -= piece.type->columns;
      if (piece.type->is(TypeKind::Object)) {
        parts[count++] = mismatch(piece, component);
      } else {
        parts[count++] = piece.literal ? lower_literal(lowerer_, *piece.literal, component)
                                       : builder_.convert(piece.value, lowered(scalar));
      }
    }
    return count == 1 ? parts[0]
                      : builder_.construct(builder_.types.vector(lowered(scalar), width),
                                           List<ir::Value*>(parts, count));
  }

  ir::Value* mismatch(const Piece& piece, const Type* wanted) {
    Text have(lowerer_.arena);
    Text need(lowerer_.arena);
    lowerer_.diagnostics.report(builder_.loc, kMismatchedElement, (have << *piece.type).view(),
                                (need << *wanted).view());
    return lowerer_.module.zero(lower_type(lowerer_, wanted));
  }

  Lowerer& lowerer_;
  ir::Builder& builder_;
  Vec<Piece> stack_;
  BitFields bit_fields_;
};

}  // namespace

ir::Value* lower_literal(Lowerer& lowerer, const Expr& literal, const Type* to) {
  ir::Module& module = lowerer.module;
  const ir::Type* result = lower_type(lowerer, to);
  const Scalar from = literal.type->scalar;
  // Going straight to the result keeps 64-bit types out of the module.
  if (from == Scalar::LiteralInt) return module.integer(result, static_cast<i64>(literal.integer));
  if (from == Scalar::LiteralFloat && is_float(to->scalar)) return module.real(result, literal.real);
  const bool fits_single =
      from == Scalar::LiteralFloat && static_cast<double>(static_cast<float>(literal.real)) == literal.real;
  const Type* own = fits_single ? lowerer.program.types.scalar(Scalar::Float) : literal.type;
  const ir::Type* type = lower_type(lowerer, own);
  return lower_conversion(lowerer,
                          is_float(from) ? module.real(type, literal.real)
                                         : module.integer(type, static_cast<i64>(literal.integer)),
                          own, to);
}

ir::Value* lower_conversion(Lowerer& lowerer, ir::Value* value, const Type* from, const Type* to) {
  ir::Builder& builder = lowerer.builder;
  if (to->is(TypeKind::Void)) return nullptr;
  const ir::Type* result = lower_type(lowerer, to);
  if (value->type == result) return value;
  if (contains_unknown(from) || contains_unknown(to)) return lowerer.module.zero(result);
  const bool is_unbounded =
      (from->is(TypeKind::Array) && from->count == 0) || (to->is(TypeKind::Array) && to->count == 0);
  if (innermost(to)->is(TypeKind::Object) && (is_unbounded || from->is(TypeKind::Object)))
    return builder.add(ir::Op::Bitcast, result, {value});
  if (is_unbounded) {
    report_unsupported(lowerer, builder.loc, "an array of no set length here");
    return lowerer.module.zero(result);
  }
  if (!from->is_aggregate()) {
    const auto first_row = [&] { return from->is(TypeKind::Matrix) ? builder.extract(value, 0) : value; };
    if (from->components() == 1 || (!to->is_aggregate() && to->components() == 1))
      return fill(lowerer, builder.extract(first_row(), 0), to);
    if (from->kind == to->kind && from->is(TypeKind::Vector))
      return builder.convert(builder.resize(value, to->columns), result->scalar);
    if (from->kind == to->kind) {
      return builder.construct_each(result, [&](u32 row) {
        return builder.convert(builder.resize(builder.extract(value, row), to->columns), result->scalar);
      });
    }
  }
  return Regrouper(lowerer, {{from, value}}, BitFields::AsWords).take(to);
}

ir::Value* lower_assembly(Lowerer& lowerer, const Expr& expr) {
  require_listable(lowerer, expr.type);
  Vec<Regrouper::Piece> pieces(lowerer.arena);
  pieces.reserve(expr.operands.size());
  for (const Expr* item : expr.operands) {
    const bool is_literal = item->kind == ExprKind::Literal;
    pieces.push(
        {item->type, is_literal ? nullptr : lower_value(lowerer, *item), is_literal ? item : nullptr});
  }
  return Regrouper(lowerer, pieces.list(), BitFields::Apart).take(expr.type);
}

}  // namespace refract::sema
