#include "sema/intrinsics.h"
#include "sema/lower.h"
#include "sema/way_out.h"

namespace refract::sema {

namespace {

using ast::BinaryOp;
using ast::UnaryOp;
using ir::Op;

constexpr Error<1> kUnsupported{"unsupported", "no target can express {}"};

/// In the order of `BinaryOp`.
constexpr Op kBinaryOps[] = {Op::Add,       Op::Subtract,   Op::Multiply, Op::Divide,       Op::Remainder,
                             Op::ShiftLeft, Op::ShiftRight, Op::And,      Op::Or,           Op::Xor,
                             Op::Less,      Op::LessEqual,  Op::Greater,  Op::GreaterEqual, Op::Equal,
                             Op::NotEqual,  Op::And,        Op::Or};

ir::Value* apply_by_rows(Lowerer& lowerer, Op op, const ir::Type* result, List<ir::Value*> operands) {
  return by_rows(lowerer, result, operands,
                 [&](List<ir::Value*> rows) { return lowerer.builder.apply(op, rows); });
}

/// A scalar that would be spread over a matrix is left a scalar.
ir::Value* lower_operand(Lowerer& lowerer, const Expr& operand) {
  if (operand.kind != ExprKind::Convert || !operand.type->is(TypeKind::Matrix) ||
      !operand.operand(0).type->is(TypeKind::Scalar))
    return lower_value(lowerer, operand);
  Expr narrowed = operand;
  narrowed.type = lowerer.program.types.scalar(operand.type->scalar);
  return lower_value(lowerer, narrowed);
}

ir::Value* combine(Lowerer& lowerer, BinaryOp written, const ir::Type* result, ir::Value* left,
                   ir::Value* right) {
  const Op op = kBinaryOps[static_cast<u32>(written)];
  if (result->is_native_matrix()) {
    ir::Builder& builder = lowerer.builder;
    if (left->type == right->type && left->type == result && (op == Op::Add || op == Op::Subtract))
      return builder.emit(op, result, {left, right});
    if (left->type != right->type && op == Op::Multiply) {
      return left->type == result ? builder.emit(Op::MatrixScale, result, {left, right})
                                  : builder.emit(Op::MatrixScale, result, {right, left});
    }
  }
  return apply_by_rows(lowerer, op, result, {left, right});
}

ir::Value* lower_unary(Lowerer& lowerer, const Expr& expr) {
  ir::Value* operand = lower_value(lowerer, expr.operand(0));
  if (expr.unary == UnaryOp::Plus) return operand;
  return apply_by_rows(lowerer, expr.unary == UnaryOp::Negate ? Op::Negate : Op::Not, operand->type,
                       {operand});
}

ir::Value* lower_choice(Lowerer& lowerer, ir::Value* condition, const Type* type,
                        Callback<ir::Value*()> if_true, Callback<ir::Value*()> if_false) {
  if (const auto* constant = condition->as<ir::Constant>())
    return constant->is_zero() ? if_false() : if_true();
  if (!type->is(TypeKind::Void))
    return lowerer.builder.if_else(condition, lower_type(lowerer, type), if_true, if_false);
  const ir::Inst* branch = lowerer.builder.add_if(condition);
  lowerer.builder.fill(branch->blocks[0], if_true);
  lowerer.builder.fill(branch->blocks[1], if_false);
  return nullptr;
}

ir::Value* lower_short_circuit(Lowerer& lowerer, const Expr& expr) {
  ir::Value* left = lower_value(lowerer, expr.operand(0));
  const bool is_or = expr.binary == BinaryOp::LogicalOr;
  const auto right = [&] { return lower_value(lowerer, expr.operand(1)); };
  const auto decided = [&]() -> ir::Value* { return lowerer.builder.boolean(is_or); };
  return is_or ? lower_choice(lowerer, left, expr.type, decided, right)
               : lower_choice(lowerer, left, expr.type, right, decided);
}

ir::Value* lower_select(Lowerer& lowerer, const Expr& expr) {
  ir::Value* operands[3] = {};
  for (u32 i = 0; i < 3; ++i) operands[i] = lower_value(lowerer, expr.operand(i));
  return by_rows(lowerer, operands[1]->type, operands,
                 [&](List<ir::Value*> rows) { return lowerer.builder.select(rows[0], rows[1], rows[2]); });
}

ir::Value* lower_convert(Lowerer& lowerer, const Expr& expr) {
  const Expr& operand = expr.operand(0);
  if (operand.kind == ExprKind::Literal && expr.type->is_numeric())
    return lower_literal(lowerer, operand, expr.type);
  const Type* from = operand.kind == ExprKind::Literal
                         ? lowerer.program.types.scalar(concrete(operand.type->scalar))
                         : operand.type;
  return lower_conversion(
      lowerer, from == operand.type ? lower_value(lowerer, operand) : lower_literal(lowerer, operand, from),
      from, expr.type);
}

ir::Value* compute(Lowerer& lowerer, const Expr& expr) {
  switch (expr.kind) {
    case ExprKind::Unsupported: report_unsupported(lowerer, expr.loc, expr.text); [[fallthrough]];
    case ExprKind::Invalid:
    case ExprKind::String:
      return expr.type->is(TypeKind::Void) ? nullptr : lowerer.module.zero(lower_type(lowerer, expr.type));
    case ExprKind::Literal: return lower_literal(lowerer, expr, expr.type);
    case ExprKind::Convert: return lower_convert(lowerer, expr);
    case ExprKind::Assemble: return lower_assembly(lowerer, expr);
    case ExprKind::Unary:
      if (expr.unary < UnaryOp::PreIncrement) return lower_unary(lowerer, expr);
      [[fallthrough]];
    case ExprKind::Assign:
    case ExprKind::Update: {
      ir::Value* result = nullptr;
      lower_assignment(lowerer, expr, result);
      return result;
    }
    case ExprKind::Binary: {
      ir::Value* left = lower_operand(lowerer, expr.operand(0));
      ir::Value* right = left->type->is(ir::TypeKind::Matrix) ? lower_operand(lowerer, expr.operand(1))
                                                              : lower_value(lowerer, expr.operand(1));
      return combine(lowerer, expr.binary, lower_type(lowerer, expr.type), left, right);
    }
    case ExprKind::ShortCircuit: return lower_short_circuit(lowerer, expr);
    case ExprKind::Comma: lower_value(lowerer, expr.operand(0)); return lower_value(lowerer, expr.operand(1));
    case ExprKind::Select: return lower_select(lowerer, expr);
    case ExprKind::Conditional:
      return lower_choice(
          lowerer, lower_value(lowerer, expr.operand(0)), expr.type,
          [&] { return lower_value(lowerer, expr.operand(1)); },
          [&] { return lower_value(lowerer, expr.operand(2)); });
    case ExprKind::Call: return lower_call(lowerer, expr);
    case ExprKind::Intrinsic: return lower_intrinsic(lowerer, expr);
    case ExprKind::Method: return lower_method(lowerer, expr);
    case ExprKind::Chain:
      for (const Expr* link : expr.operands) lowerer.previous_link = lower_value(lowerer, *link);
      [[fallthrough]];
    case ExprKind::Previous: return lowerer.previous_link;
    default: return load(lowerer, lower_place(lowerer, expr));
  }
}

bool is_bit_field(const Expr& place) { return place.kind == ExprKind::Field && place.field->bit_width; }

const Place* lower_increment(Lowerer& lowerer, const Expr& expr, ir::Value*& result) {
  const Place* place = lower_place(lowerer, expr.operand(0));
  ir::Value* before = load(lowerer, place);
  const bool adds = expr.unary == UnaryOp::PreIncrement || expr.unary == UnaryOp::PostIncrement;
  ir::Value* after = combine(lowerer, adds ? BinaryOp::Add : BinaryOp::Subtract, before->type, before,
                             lowerer.module.integer(before->type, 1));
  store(lowerer, place, after);
  if (expr.is_place && is_bit_field(expr.operand(0))) after = load(lowerer, place);
  result = expr.is_place ? after : before;
  return place;
}

void note_precision(Lowerer& lowerer, const Expr* place, ir::Value* value) {
  for (; place->kind >= ExprKind::Field && place->kind <= ExprKind::Index; place = place->operands[0]) {
    if (place->kind == ExprKind::Field) apply_precision(lowerer, *place->field, value);
  }
  if (place->kind == ExprKind::Variable) apply_precision(lowerer, *place->variable, value);
}

}  // namespace

Lowerer::Lowerer(Program& source, ir::Module& target)
    : program(source),
      module(target),
      arena(target.arena),
      diagnostics(target.context.diagnostics),
      builder(target),
      lowered_types(arena),
      slots(arena),
      blocks(arena),
      member_indices(arena),
      resources(arena),
      data_types(arena),
      functions(arena),
      pending(arena),
      initializers(arena),
      precise_values(arena) {}

Slot& Lowerer::slot(const Variable& variable) {
  if (variable.id >= slots.size()) slots.resize(program.variable_count);
  return slots[variable.id];
}

void report_unsupported(Lowerer& lowerer, Loc loc, string_view what) {
  Diagnostic& error = lowerer.diagnostics.report(loc, kUnsupported, what);
  if (const string_view advice = way_out(what); !advice.empty()) error.note({}, "{}", advice);
}

bool is_min_precision(const Type* type) {
  type = innermost(type);
  return type->is_numeric() && (type->scalar == Scalar::Min16Float || type->scalar == Scalar::Min16Int ||
                                type->scalar == Scalar::Min16Uint);
}

void apply_precision(Lowerer& lowerer, const Declared& declared, ir::Value* value) {
  if (declared.modifiers.has(ast::Modifier::Precise)) lowerer.precise_values.push(value);
}

ir::Value* by_rows(Lowerer& lowerer, const ir::Type* result, List<ir::Value*> operands,
                   Callback<ir::Value*(List<ir::Value*>)> operation) {
  if (!result->is(ir::TypeKind::Matrix)) return operation(operands);
  const std::span<ir::Value*> parts = lowerer.arena.copy(operands);
  return lowerer.builder.construct_each(result, [&](u32 row) {
    for (u32 i = 0; i < operands.count(); ++i) {
      if (operands[i]->type->is(ir::TypeKind::Matrix)) parts[i] = lowerer.builder.extract(operands[i], row);
    }
    return operation(parts);
  });
}

const Place* lower_assignment(Lowerer& lowerer, const Expr& expr, ir::Value*& result) {
  if (expr.kind == ExprKind::Unary) return lower_increment(lowerer, expr, result);
  const Expr& target = expr.operand(0);
  const Expr& source = expr.operand(1);
  // DXC evaluates the right side first. Where that cannot show, an update goes in reading order.
  const bool is_update = expr.kind == ExprKind::Update;
  const auto lower_source = [&] {
    return is_update ? lower_operand(lowerer, source) : lower_value(lowerer, source);
  };
  const bool is_order_visible = source.has_side_effects || target.has_side_effects;
  result = is_order_visible || !is_update ? lower_source() : nullptr;
  const Place* place = lower_place(lowerer, target);
  if (is_update) {
    const bool shifts = expr.binary == BinaryOp::ShiftLeft || expr.binary == BinaryOp::ShiftRight;
    const Type* operating = shifts && target.type->scalar != Scalar::Bool ? target.type : source.type;
    ir::Value* old = lower_conversion(lowerer, load(lowerer, place), target.type, operating);
    ir::Value* updated = combine(lowerer, expr.binary, old->type, old, result ? result : lower_source());
    result = lower_conversion(lowerer, updated, operating, target.type);
  }
  note_precision(lowerer, &target, result);
  store(lowerer, place, result);
  if (is_bit_field(target)) result = load(lowerer, place);
  return place;
}

ir::Value* lower_value(Lowerer& lowerer, const Expr& expr) {
  const Loc outer = lowerer.builder.loc;
  const u32 first_new = lowerer.module.value_count();
  lowerer.builder.loc = expr.loc;
  ir::Value* value = compute(lowerer, expr);
  lowerer.builder.loc = outer;
  if (value && value->id >= first_new && value->as<ir::Inst>() && is_min_precision(expr.type) &&
      expr.kind != ExprKind::Convert)
    value->is_min_precision = true;
  return value;
}

}  // namespace refract::sema
