#include "sema/check.h"
#include "sema/conversions.h"
#include "support/sources.h"

namespace refract::sema {

namespace {

using ast::BinaryOp;
using ast::UnaryOp;

constexpr Error<2> kBadOperand{"bad-operand", "'{}' does not apply to '{}'"};
constexpr Error<3> kBadOperands{"bad-operands", "'{}' does not apply to '{}' and '{}'"};
constexpr Error<3> kVectorLogic{
    "vector-logic", "in HLSL 2021 '{}' takes a scalar, not '{}': use '{}', or compile with -HV 2018"};

constexpr Warning<> kDivisionByZero{"division-by-zero", "this divides an integer by zero"};

constexpr bool is_shift(BinaryOp op) { return op == BinaryOp::ShiftLeft || op == BinaryOp::ShiftRight; }
constexpr bool is_bitwise(BinaryOp op) { return op >= BinaryOp::BitAnd && op <= BinaryOp::BitXor; }
constexpr bool is_comparison(BinaryOp op) { return op >= BinaryOp::Less && op <= BinaryOp::NotEqual; }
constexpr bool is_logical(BinaryOp op) { return op == BinaryOp::LogicalAnd || op == BinaryOp::LogicalOr; }
constexpr Scalar promoted(Scalar scalar) { return scalar == Scalar::Bool ? Scalar::Int : scalar; }

bool short_circuits(const Checker& checker) { return checker.language.at_least(HlslVersion::V2021); }

Expr* with_effect(Expr* expr) {
  expr->is_constant = false;
  expr->has_side_effects = true;
  return expr;
}

/// The type that `op` computes in, or null if it does not apply.
const Type* operating_type(Checker& checker, BinaryOp op, const Type* left, const Type* right) {
  if (!left->is_numeric() || !right->is_numeric()) return nullptr;
  const Type* shape = common_shape(checker.types, left, right);
  Scalar scalar = common_scalar(left->scalar, right->scalar);
  if (!shape || ((is_shift(op) || is_bitwise(op)) && is_float(scalar))) return nullptr;
  if (is_shift(op)) scalar = left->scalar;
  if (is_logical(op)) {
    scalar = Scalar::Bool;
  } else if (!is_bitwise(op) && op != BinaryOp::Equal && op != BinaryOp::NotEqual) {
    scalar = promoted(scalar);
  }
  const Type* type = checker.types.with_scalar(shape, scalar);
  // A twin, such as `min10float`, stays itself among its own kind and literals.
  const Type* twin = is_literal(left->scalar) ? right : left;
  const bool is_unmixed = left == right || is_literal(left->scalar) || is_literal(right->scalar);
  return twin->name && is_unmixed && checker.types.with_scalar(twin, twin->scalar) == type ? twin : type;
}

Expr* convert_right(Checker& checker, BinaryOp op, Expr* right, const Type* type) {
  const bool divides = op == BinaryOp::Divide || op == BinaryOp::Remainder;
  // A macro or a template may give a zero for a branch that is never taken.
  if (divides && is_integer(type->scalar) && right->kind == ExprKind::Literal && right->integer == 0 &&
      !Sources::is_in_macro(right->loc) && !checker.is_in_instance())
    checker.report(right->loc, kDivisionByZero);
  return convert(checker, right, is_shift(op) ? checker.types.with_scalar(type, Scalar::Uint) : type);
}

Expr* check_short_circuit(Checker& checker, const ast::BinaryExpr& syntax, Expr* left, Expr* right) {
  for (const Expr* operand : {left, right}) {
    if (operand->type->components() == 1) continue;
    return checker.fail(syntax.loc, kVectorLogic, spelling(syntax.op), operand->type,
                        syntax.op == BinaryOp::LogicalAnd ? "and" : "or");
  }
  Expr* result = checker.make(ExprKind::ShortCircuit, checker.types.scalar(Scalar::Bool), syntax.loc,
                              {to_condition(checker, left), to_condition(checker, right)});
  result->binary = syntax.op;
  return result;
}

Expr* combine(Checker& checker, const ast::BinaryExpr& syntax, Expr* left, Expr* right) {
  const BinaryOp op = syntax.op;
  if (Expr* unknown = first_unknown({left, right})) return unknown;
  if (op == BinaryOp::Comma)
    return checker.make(ExprKind::Comma, right->type, syntax.loc, {concretize(checker, left), right});
  left = decay(checker, left);
  if (Expr* call = call_operator(checker, spelling(op), left, {right}, syntax.loc)) return call;
  right = decay(checker, right);
  // Only the sum or product of literals may wait to learn its type from how it is used.
  if ((is_shift(op) || is_comparison(op)) && !(left->is_constant && right->is_constant)) {
    if (is_shift(op) || (is_literal(left->type->scalar) && is_literal(right->type->scalar)))
      left = concretize(checker, left);
  }
  const Type* type = operating_type(checker, op, left->type, right->type);
  if (!type) return checker.fail(syntax.loc, kBadOperands, spelling(op), left->type, right->type);
  if (is_logical(op) && short_circuits(checker)) return check_short_circuit(checker, syntax, left, right);
  Expr* result =
      checker.make(ExprKind::Binary, is_comparison(op) ? checker.types.with_scalar(type, Scalar::Bool) : type,
                   syntax.loc, {convert(checker, left, type), convert_right(checker, op, right, type)});
  result->binary = op;
  return is_literal(type->scalar) ? fold_literal(checker, result) : result;
}

/// Cuts a long `a + b + c ...` into links, so that no later walk is as deep as it is long.
Expr* check_chain(Checker& checker, const ast::BinaryExpr& last) {
  Vec<const ast::BinaryExpr*> steps(checker.arena);
  const ast::Expr* first = &last;
  for (; first->kind == ast::ExprKind::Binary; first = steps.back()->left)
    steps.push(&first->as<ast::BinaryExpr>());
  Vec<Expr*> links(checker.arena);
  Expr* value = check_expr(checker, *first);
  for (u32 done = 0; !steps.empty(); ++done) {
    if (done > 0 && done % ast::kMaxRun == 0 && !value->operands.empty() && !value->type->is_unknown()) {
      const Expr* link = links.push(concretize(checker, value));
      value = checker.make(ExprKind::Previous, link->type, link->loc);
    }
    const ast::BinaryExpr& step = *steps.pop();
    value = combine(checker, step, value, check_expr(checker, *step.right));
  }
  if (links.empty() || value->type->is_unknown()) return value;
  const Type* type = links.push(concretize(checker, value))->type;
  return checker.make(ExprKind::Chain, type, last.loc, links.list());
}

/// The type that both sides of `?:` convert to, or null.
const Type* common_type(Checker& checker, Expr*& if_true, Expr*& if_false) {
  if (if_true->type == if_false->type) return if_true->type;
  if_true = decay(checker, if_true);
  if_false = decay(checker, if_false);
  const Type* a = if_true->type;
  const Type* b = if_false->type;
  if (a->is_numeric() && b->is_numeric()) {
    const Type* shape = common_shape(checker.types, a, b);
    return shape ? checker.types.with_scalar(shape, common_scalar(a->scalar, b->scalar)) : nullptr;
  }
  if (conversion_cost(checker, b, a) != kImpossible) return a;
  return conversion_cost(checker, a, b) != kImpossible ? b : nullptr;
}

}  // namespace

Expr* check_unary(Checker& checker, const ast::UnaryExpr& syntax) {
  const UnaryOp op = syntax.op;
  Expr* operand = check_value(checker, *syntax.operand);
  const Type* type = operand->type;
  if (type->is_unknown()) return operand;
  if (Expr* call = call_operator(checker, spelling(op), operand, {}, syntax.loc)) return call;
  const bool steps = op >= UnaryOp::PreIncrement;
  if (!type->is_numeric() || (op == UnaryOp::Complement && is_float(type->scalar)) ||
      (steps && type->scalar == Scalar::Bool)) {
    return checker.fail(syntax.loc, kBadOperand, spelling(op), type);
  }
  if (steps && !require_writable(checker, operand)) return checker.invalid(syntax.loc);
  if (op == UnaryOp::Negate && operand->kind == ExprKind::Literal && is_literal(type->scalar)) {
    if (is_float(type->scalar)) {
      operand->real = -operand->real;
    } else {
      operand->integer = 0 - operand->integer;
    }
    return operand;
  }
  operand = convert(checker, operand, op == UnaryOp::Not ? Scalar::Bool : promoted(type->scalar));
  Expr* result = checker.make(ExprKind::Unary, operand->type, syntax.loc, {operand});
  result->unary = op;
  result->is_place = op == UnaryOp::PreIncrement || op == UnaryOp::PreDecrement;
  if (steps) return with_effect(result);
  return is_literal(result->type->scalar) ? fold_literal(checker, result) : result;
}

Expr* check_binary(Checker& checker, const ast::BinaryExpr& syntax) {
  if (syntax.run == ast::kMaxRun) return check_chain(checker, syntax);
  Expr* left = check_expr(checker, *syntax.left);
  return combine(checker, syntax, left, check_expr(checker, *syntax.right));
}

Expr* check_assignment(Checker& checker, const ast::AssignExpr& syntax) {
  Expr* place = check_expr(checker, *syntax.target);
  Expr* value = check_expr(checker, *syntax.value);
  if (Expr* unknown = first_unknown({value, place})) return unknown;
  const Type* type = place->type;
  const auto operator_spelling = [&] {
    return format(checker.arena, "{}=", syntax.is_compound ? spelling(syntax.op) : "");
  };
  if (type->record) {
    if (Expr* call = call_operator(checker, operator_spelling(), place, {value}, syntax.loc)) return call;
  }
  if (!require_writable(checker, place)) return checker.invalid(syntax.loc);
  if (syntax.is_compound) {
    value = decay(checker, value);
    const Type* operating = operating_type(checker, syntax.op, type, value->type);
    if (!operating) return checker.fail(syntax.loc, kBadOperands, operator_spelling(), type, value->type);
    value = convert_right(checker, syntax.op, value, checker.types.with_scalar(type, operating->scalar));
  } else {
    value = convert(checker, value, type);
  }
  if (value->type->is_unknown()) return value;
  Expr* result = checker.make(syntax.is_compound ? ExprKind::Update : ExprKind::Assign, type, syntax.loc,
                              {place, value});
  result->binary = syntax.op;
  result->is_place = true;
  return with_effect(result);
}

Expr* check_conditional(Checker& checker, const ast::ConditionalExpr& syntax) {
  Expr* condition = check_value(checker, *syntax.condition);
  Expr* if_true = check_expr(checker, *syntax.if_true);
  Expr* if_false = check_expr(checker, *syntax.if_false);
  if (Expr* unknown = first_unknown({condition, if_true, if_false})) return unknown;
  const Type* type = common_type(checker, if_true, if_false);
  if (!type) return checker.fail(syntax.loc, kBadOperands, "?:", if_true->type, if_false->type);
  if (condition->type->is_numeric() && condition->type->components() > 1) {
    if (short_circuits(checker))
      return checker.fail(syntax.loc, kVectorLogic, "?:", condition->type, "select");
    const Type* shape = type->is_numeric() ? common_shape(checker.types, type, condition->type) : nullptr;
    if (!shape) return checker.fail(syntax.loc, kBadOperands, "?:", condition->type, type);
    type = shape;
    condition = convert(checker, condition, checker.types.with_scalar(shape, Scalar::Bool));
  } else {
    condition = to_condition(checker, condition);
    if (condition->type->is_unknown()) return condition;
  }
  const ExprKind kind =
      !short_circuits(checker) && type->is_numeric() ? ExprKind::Select : ExprKind::Conditional;
  Expr* result = checker.make(kind, type, syntax.loc,
                              {condition, convert(checker, if_true, type), convert(checker, if_false, type)});
  return type->is_numeric() && is_literal(type->scalar) ? fold_literal(checker, result) : result;
}

}  // namespace refract::sema
