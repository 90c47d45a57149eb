#include "ir/passes/cancel_transposes.h"

#include "ir/builder.h"

namespace refract::ir {
namespace {

/// The transpose of `value`, where that needs no instruction. A vector serves as its own.
Value* free_transpose(Value* value) {
  if (value->type->is(TypeKind::Vector)) return value;
  const Inst* transpose = value->as(Op::Transpose);
  return transpose ? transpose->operand(0) : nullptr;
}

/// What `user` gives, computed from what was transposed; or null.
Value* without_transposes(Module& module, Inst* user) {
  if (user->op == Op::Transpose) return free_transpose(user->operand(0));
  Builder builder(module, user);
  if (user->op == Op::Determinant)
    return builder.emit(user->op, user->type, {free_transpose(user->operand(0))});
  if (user->op != Op::MatrixMultiply) return nullptr;

  Value* left = free_transpose(user->operand(1));
  Value* right = free_transpose(user->operand(0));
  if (!left || !right) return nullptr;
  const Type* type = user->type;
  if (type->is(TypeKind::Vector)) return builder.emit(Op::MatrixMultiply, type, {left, right});
  const Type* flipped = module.types.matrix(type->scalar, type->element->count, type->count);
  return builder.emit(Op::Transpose, type, {builder.emit(Op::MatrixMultiply, flipped, {left, right})});
}

}  // namespace

void cancel_transposes(Module& module, Value* value) {
  if (!value->as(Op::Transpose)) return;
  Vec<Inst*> pending(module.arena, {value->as<Inst>()});
  Vec<Inst*> users(module.arena);
  while (!pending.empty()) {
    Inst* transpose = pending.pop();
    users.clear();
    for (const Use* use : transpose->uses()) users.push(use->user);
    for (Inst* user : users) {
      Value* replacement = user->block ? without_transposes(module, user) : nullptr;
      if (!replacement) continue;
      user->replace_with(replacement);
      if (Inst* next = replacement->as(Op::Transpose)) pending.push(next);
    }
  }
}

}  // namespace refract::ir
