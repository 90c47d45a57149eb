#include "frontend/literals.h"
#include "frontend/parser.h"

namespace refract::frontend {

namespace {

using ast::Expr;

constexpr Error<1> kTooTall{"expression-too-deep",
                            "this expression is more than {} operators deep; split it up"};

u32 height_of(const Expr* expr) { return expr ? expr->height : 0; }
u32 height_of(const ast::TemplateArg& argument);
u32 height_of(const ast::PathPart& part);

template <typename T>
u32 height_of(List<T> items) {
  u32 tallest = 0;
  for (const T& item : items) tallest = max(tallest, height_of(item));
  return tallest;
}

u32 height_of(const ast::PathPart& part) { return height_of(part.args); }
u32 height_of(const ast::TypeSpec& type) {
  return 1 + max(height_of(type.path.parts), height_of(type.dimensions));
}
u32 height_of(const ast::TemplateArg& argument) {
  return argument.type ? height_of(*argument.type) : argument.value->height;
}

}  // namespace

Expr* Parser::with_height(Expr* expr, u32 tallest_child) {
  if (tallest_child >= ast::kMaxExprHeight) exceed(expr->loc, kTooTall, ast::kMaxExprHeight);
  expr->height = static_cast<u16>(tallest_child + 1);
  return expr;
}

Expr* Parser::literal(const Token& token) {
  if (token.kind == TOKEN_THIS)
    return arena().make<Expr>(ast::Node<ast::ExprKind>{ast::ExprKind::This, token.loc});
  if (token.kind == TOKEN_BOOLEAN) {
    auto* expr = make<ast::BoolExpr>(token.loc);
    expr->value = token.name == "true";
    return expr;
  }
  if (token.kind == TOKEN_NUMBER && is_float_literal(token.spelling())) {
    return arena().make<ast::FloatExpr>(float_literal(context_, token));
  }
  return arena().make<ast::IntegerExpr>(integer_literal(context_, token));
}

Expr* Parser::begin_string(const Token& token) {
  string_.truncate(0);
  continue_string(token);
  return make<ast::StringExpr>(token.loc);
}

void Parser::continue_string(const Token& token) { append_unescaped(string_, token); }

void Parser::finish_string(Expr* string) {
  static_cast<ast::StringExpr*>(string)->value = arena().copy(string_.view());
}

Expr* Parser::reference(PathValue path) {
  auto* expr = make<ast::PathExpr>(path.last().loc);
  expr->path = path.path();
  return path.is_simple() ? expr : with_height(expr, height_of(expr->path.parts));
}

Expr* Parser::member(const Expr* base, PathValue name) {
  auto* expr = make<ast::MemberExpr>(name.last().loc);
  expr->base = base;
  expr->member = name.path();
  return with_height(expr, max(height_of(base), height_of(expr->member.parts)));
}

Expr* Parser::index(const Expr* base, const Token& bracket, const Expr* index) {
  auto* expr = make<ast::IndexExpr>(bracket.loc);
  expr->base = base;
  expr->index = index;
  return with_height(expr, max(base->height, index->height));
}

Expr* Parser::call(const Expr* callee, Exprs arguments) {
  auto* expr = make<ast::CallExpr>(callee->loc);
  expr->callee = callee;
  expr->args = arguments;
  return with_height(expr, max(height_of(callee), height_of(arguments)));
}

Expr* Parser::construct(const Specifiers* type, Exprs arguments) {
  auto* expr = make<ast::ConstructExpr>(type->loc);
  expr->type = type;
  expr->args = arguments;
  return with_height(expr, max(height_of(*type), height_of(arguments)));
}

Expr* Parser::cast(const Token& first, const Specifiers* type, const Expr* operand) {
  auto* expr = make<ast::CastExpr>(first.loc);
  expr->type = type;
  expr->operand = operand;
  return with_height(expr, max(height_of(*type), height_of(operand)));
}

Expr* Parser::size_of(const Token& keyword, ast::TemplateArg operand) {
  auto* expr = make<ast::SizeofExpr>(keyword.loc);
  expr->operand = operand;
  return with_height(expr, height_of(operand));
}

Expr* Parser::unary(ast::UnaryOp op, const Token& token, const Expr* operand) {
  auto* expr = make<ast::UnaryExpr>(token.loc);
  expr->op = op;
  expr->operand = operand;
  return with_height(expr, operand->height);
}

Expr* Parser::binary(const Expr* left, ast::BinaryOp op, const Token& token, const Expr* right) {
  auto* expr = make<ast::BinaryExpr>(token.loc);
  expr->op = op;
  expr->left = left;
  expr->right = right;
  if (left->kind == ast::ExprKind::Binary) {
    const u32 run = left->as<ast::BinaryExpr>().run;
    expr->run = static_cast<u8>(min(run + 1, ast::kMaxRun));
    if (run == ast::kMaxRun) return with_height(expr, max(left->height - 1U, right->height + run));
  }
  return with_height(expr, max(left->height, right->height));
}

Expr* Parser::assign(const Expr* target, const Token& token, const Expr* value) {
  auto* expr = make<ast::AssignExpr>(token.loc);
  expr->is_compound = token.kind == TOKEN_COMPOUND_ASSIGN;
  const string_view symbol = token.spelling().substr(0, token.length - 1U);
  while (expr->is_compound && spelling(expr->op) != symbol) {
    expr->op = static_cast<ast::BinaryOp>(static_cast<u8>(expr->op) + 1);
  }
  expr->target = target;
  expr->value = value;
  return with_height(expr, max(target->height, value->height));
}

Expr* Parser::conditional(const Expr* condition, const Token& token, const Expr* if_true,
                          const Expr* if_false) {
  auto* expr = make<ast::ConditionalExpr>(token.loc);
  expr->condition = condition;
  expr->if_true = if_true;
  expr->if_false = if_false;
  return with_height(expr, max(condition->height, max(if_true->height, if_false->height)));
}

Expr* Parser::init_list(const Token& brace, Exprs items) {
  auto* expr = make<ast::InitListExpr>(brace.loc);
  expr->items = items;
  return with_height(expr, height_of(items));
}

}  // namespace refract::frontend
