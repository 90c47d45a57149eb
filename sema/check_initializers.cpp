#include "sema/check.h"
#include "sema/conversions.h"

// HLSL flattens initializer lists and constructors: only the number of scalars has to match.
namespace refract::sema {

namespace {

constexpr Error<3> kElementCount{"element-count", "'{}' has {} elements, but {} are given"};
constexpr Error<1> kBadElement{"bad-element", "a '{}' cannot be an element here"};
constexpr Error<1> kNoConstructor{
    "no-constructor", "'{}' has no constructor: initialize it with a list in braces, or cast to it"};

void gather(Checker& checker, List<const ast::Expr*> syntax, Vec<Expr*>& items) {
  for (const ast::Expr* item : syntax) {
    if (item->kind == ast::ExprKind::InitList) {
      gather(checker, item->as<ast::InitListExpr>().items, items);
    } else {
      items.push(check_expr(checker, *item));
    }
  }
}

Expr* assemble(Checker& checker, const Type*& type, Vec<Expr*>& items, Loc loc) {
  if (Expr* unknown = first_unknown(items.list())) return unknown;
  if (contains_unknown(type))
    return checker.unsupported(loc, format(checker.arena, "'{}'", checker.spell(type)));
  const bool holds_objects = contains_object(type);
  u64 given = 0;
  for (Expr*& item : items) {
    item = settle_literal(checker, holds_objects ? item : decay(checker, item));
    if (item->type->kind < TypeKind::Scalar || (!holds_objects && contains_object(item->type)))
      return checker.fail(item->loc, kBadElement, item->type);
    given += leaf_count(item->type);
  }
  if (type->is(TypeKind::Array) && type->count == 0) {
    const u64 each = max(leaf_count(type->element), u64{1});
    type = checker.types.array(type->element, static_cast<u32>(max((given + each - 1) / each, u64{1})));
  }
  if (given != leaf_count(type)) return checker.fail(loc, kElementCount, type, leaf_count(type), given);
  return checker.make(ExprKind::Assemble, type, loc, items.list());
}

}  // namespace

Expr* check_initializer(Checker& checker, const ast::Expr& syntax, const Type*& type) {
  if (syntax.kind != ast::ExprKind::InitList) {
    Expr* value = check_expr(checker, syntax);
    if (type->is(TypeKind::Array) && type->count == 0 && value->type->is(TypeKind::Array))
      type = checker.types.array(type->element, value->type->count);
    return convert(checker, value, type);
  }
  Vec<Expr*> items(checker.arena);
  gather(checker, syntax.as<ast::InitListExpr>().items, items);
  return assemble(checker, type, items, syntax.loc);
}

Expr* check_constructor(Checker& checker, const Type* type, List<const ast::Expr*> arguments, Loc loc) {
  Vec<Expr*> items(checker.arena);
  gather(checker, arguments, items);
  // With one argument, a scalar's constructor is a cast, and so is a struct's.
  const bool is_cast = items.size() == 1 && (type->components() == 1 || items[0]->type == type);
  if (is_cast) return cast(checker, items[0], type, loc);
  if (!type->is_numeric() && !type->is_unknown()) return checker.fail(loc, kNoConstructor, type);
  return assemble(checker, type, items, loc);
}

}  // namespace refract::sema
