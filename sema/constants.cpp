#include "ir/layout.h"
#include "sema/conversions.h"
#include "sema/lowerer.h"

// A constant expression is evaluated by lowering it into a module of its own, whose builder folds it.
namespace refract::sema {

namespace {

constexpr Error<1> kNotConstant{"not-constant", "{} must be an integer that is known at compile time"};

constexpr ir::Options kDefaultOptions;

Lowerer& evaluator(Checker& checker) {
  if (!checker.evaluator) {
    auto* module = checker.arena.make<ir::Module>(checker.program.context, kDefaultOptions);
    checker.evaluator = checker.arena.make<Lowerer>(checker.program, *module);
    checker.evaluator->builder.move_to_end(module->add_function({}, module->types.void_type(), {})->body);
  }
  return *checker.evaluator;
}

}  // namespace

ir::Constant* evaluate(Checker& checker, const Expr* expr) {
  if (!expr->is_constant || expr->type->is(TypeKind::String)) return nullptr;
  ir::Value* value = lower_value(evaluator(checker), *expr);
  return value ? value->as<ir::Constant>() : nullptr;
}

bool evaluate_integer(Checker& checker, Expr* expr, string_view what, i64& value) {
  expr = decay(checker, expr);
  if (expr->kind == ExprKind::Invalid) return false;
  if (expr->type->is_numeric() && expr->type->components() == 1 && !is_float(expr->type->scalar)) {
    if (expr->kind == ExprKind::Literal) {
      value = static_cast<i64>(expr->integer);
      return true;
    }
    const ir::Constant* constant = evaluate(checker, expr);
    if (constant && constant->type->is(ir::TypeKind::Scalar)) {
      value = constant->integer();
      return true;
    }
  }
  Diagnostic& error = checker.report(expr->loc, kNotConstant, what);
  const Variable* variable = root_variable(expr);
  if (variable && variable->storage == Storage::Uniform)
    error.note(variable->loc, "a global is a constant only if it is 'static const'");
  return false;
}

u32 size_in_bytes(Checker& checker, const Type* type) {
  Lowerer& lowerer = evaluator(checker);
  return ir::Layouts(checker.arena, lowerer.module.types)
      .of(lower_type(lowerer, type), ir::Packing::Tight)
      ->size;
}

Expr* fold_literal(Checker& checker, Expr* expr) {
  if (expr->kind == ExprKind::Literal || !expr->type->is(TypeKind::Scalar)) return expr;
  const ir::Constant* constant = evaluate(checker, expr);
  if (!constant) return expr;
  Expr* literal = checker.make(ExprKind::Literal, expr->type, expr->loc);
  if (is_float(expr->type->scalar)) {
    literal->real = constant->real();
  } else {
    literal->integer = static_cast<u64>(constant->integer());
  }
  return literal;
}

}  // namespace refract::sema
