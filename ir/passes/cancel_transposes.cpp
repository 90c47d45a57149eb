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

/// Whether `row` is the start of row `index` of `matrix`.
bool is_start_of_row(Value* row, const Value* matrix, u32 index) {
  if (const Inst* swizzle = row->as(Op::Swizzle)) {
    for (u32 i = 0; i < row->type->count; ++i) {
      if (lane_of(swizzle->immediate, i) != i) return false;
    }
    row = swizzle->operand(0);
  }
  const Inst* extract = row->as(Op::Extract);
  return extract && extract->operand(0) == matrix && extract->immediate == index;
}

/// The cast to a smaller matrix that `user` takes the first row for, or null.
Inst* truncation_through(Inst* user) {
  if (user->op != Op::Extract || user->immediate != 0 || !user->has_one_use()) return nullptr;
  Inst* cast = user->first_use->user;
  if (cast->op == Op::Swizzle && cast->has_one_use()) cast = cast->first_use->user;
  if (cast->op != Op::Construct || !cast->type->is_native_matrix()) return nullptr;
  for (u32 i = 0; i < cast->operand_count(); ++i) {
    if (!is_start_of_row(cast->operand(i), user->operand(0), i)) return nullptr;
  }
  return cast;
}

/// Truncates `stored` first, which leaves the transpose where its users can cancel it.
Value* transposed_truncation(Module& module, Inst* cast, Value* stored) {
  Builder builder(module, cast);
  const Type* flipped =
      module.types.matrix(cast->type->scalar, cast->type->element->count, cast->type->count);
  const auto row = [&](u32 i) { return builder.resize(builder.extract(stored, i), cast->type->count); };
  return builder.emit(Op::Transpose, cast->type, {builder.construct_each(flipped, row)});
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
      if (!user->block) continue;
      Inst* cast = truncation_through(user);
      Value* replacement = cast ? transposed_truncation(module, cast, transpose->operand(0))
                                : without_transposes(module, user);
      if (!replacement) continue;
      (cast ? cast : user)->replace_with(replacement);
      if (Inst* next = replacement->as(Op::Transpose)) pending.push(next);
    }
  }
}

}  // namespace refract::ir
